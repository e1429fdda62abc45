import { createHash } from 'node:crypto'
import { deflateSync } from 'node:zlib'
import type { ObjectReader } from '@anabranch/core'
import type { FileEntry } from '../tree/listing.ts'
import type { FilePair } from './changes.ts'
import { DEFAULT_CONTEXT, type DiffHunk, diffRawTexts } from './hunks.ts'
import { fromRawText, isBinary, MAX_TEXT_BYTES, toRawText } from './text.ts'

export const GIT_MODES = { file: '100644', executable: '100755', symlink: '120000' } as const
const SIGNS = { context: ' ', added: '+', removed: '-' }
const ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' }
const BASE85 = fromRawText(
  '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~',
)
const BINARY_LINE_BYTES = 52

export function formatPatch(objects: ObjectReader, pairs: readonly FilePair[]): Uint8Array {
  return Buffer.concat(pairs.flatMap(splitTypeChange).flatMap((pair) => formatFile(objects, pair)))
}

/** Git has no way to say that a file became a symlink but to remove one and add the other. */
function splitTypeChange(pair: FilePair): FilePair[] {
  const { before, after } = pair
  if (!before || !after || (before.type === 'symlink') === (after.type === 'symlink')) return [pair]
  return [
    { ...pair, after: null },
    { ...pair, before: null },
  ]
}

function formatFile(objects: ObjectReader, pair: FilePair): Uint8Array[] {
  const { before, after } = pair
  const oldName = quote(`a/${pair.oldPath ?? pair.path}`)
  const newName = quote(`b/${pair.path}`)
  const header = `diff --git ${oldName} ${newName}\n${extendedHeader(pair)}`
  if (before?.hash === after?.hash) return [fromRawText(header)]

  const old = before ? objects.read(before.hash) : new Uint8Array()
  const now = after ? objects.read(after.hash) : new Uint8Array()
  const binary = [old, now].some((bytes) => bytes.length > MAX_TEXT_BYTES || isBinary(bytes))
  // Git applies a binary patch only if it names both blobs in full.
  const ids = [blobId(before, old), blobId(after, now)].map((id) => (binary ? id : id.slice(0, 7)))
  const index = `index ${ids.join('..')}${before && before.type === after?.type ? ` ${GIT_MODES[before.type]}` : ''}\n`
  if (binary) return [fromRawText(`${header}${index}GIT binary patch\n`), ...literal(now), ...literal(old)]

  const { hunks } = diffRawTexts(toRawText(old), toRawText(now), DEFAULT_CONTEXT)
  const names = hunks.length > 0 ? `--- ${label(before, oldName)}\n+++ ${label(after, newName)}\n` : ''
  return [fromRawText(header + index + names + hunks.map(formatHunk).join(''))]
}

function extendedHeader({ path, oldPath, similarity, before, after }: FilePair): string {
  if (!before) return after ? `new file mode ${GIT_MODES[after.type]}\n` : ''
  if (!after) return `deleted file mode ${GIT_MODES[before.type]}\n`
  const modes =
    before.type === after.type
      ? ''
      : `old mode ${GIT_MODES[before.type]}\nnew mode ${GIT_MODES[after.type]}\n`
  if (oldPath === null) return modes
  return `${modes}similarity index ${similarity}%\nrename from ${quote(oldPath)}\nrename to ${quote(path)}\n`
}

function quote(path: string): string {
  const escaped = toRawText(Buffer.from(path)).replace(
    /[^ -~]|["\\]/g,
    (byte) => ESCAPES[byte] ?? `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`,
  )
  return escaped === path ? path : `"${escaped}"`
}

function label(entry: FileEntry | null, name: string): string {
  if (!entry) return '/dev/null'
  return name.includes(' ') ? `${name}\t` : name
}

const blobId = (entry: FileEntry | null, bytes: Uint8Array) =>
  entry ? createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex') : '0'.repeat(40)

function formatHunk({ oldStart, oldLines, newStart, newLines, lines }: DiffHunk): string {
  const range = (start: number, count: number) => (count === 1 ? start : `${start},${count}`)
  const body = lines.map(
    ({ kind, text, noNewline }) =>
      `${SIGNS[kind]}${text}\n${noNewline ? '\\ No newline at end of file\n' : ''}`,
  )
  return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${body.join('')}`
}

/** Deflated bytes in base 85. Each line opens with a letter that tells its length. */
function literal(bytes: Uint8Array): Uint8Array[] {
  const packed = deflateSync(bytes)
  const padded = Buffer.concat([packed, Buffer.alloc(3)])
  const lineCount = Math.ceil(packed.length / BINARY_LINE_BYTES)
  const out = Buffer.alloc(Math.ceil(packed.length / 4) * 5 + lineCount * 2 + 1, '\n')
  let at = 0
  for (let start = 0; start < packed.length; start += BINARY_LINE_BYTES, at++) {
    const length = Math.min(BINARY_LINE_BYTES, packed.length - start)
    out[at++] = BASE85[9 + length] as number
    for (let offset = 0; offset < length; offset += 4, at += 5) {
      let word = padded.readUInt32BE(start + offset)
      for (let digit = 4; digit >= 0; digit--, word = Math.floor(word / 85)) {
        out[at + digit] = BASE85[word % 85] as number
      }
    }
  }
  return [fromRawText(`literal ${bytes.length}\n`), out]
}

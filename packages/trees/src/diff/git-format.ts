import { createHash } from 'node:crypto'
import { Readable } from 'node:stream'
import { createDeflate, deflateSync } from 'node:zlib'
import { pace } from '@anabranch/concurrency'
import type { ObjectReader, ObjectStore } from '@anabranch/core'
import { readChunks } from '../tree/chunks.ts'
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
const NO_BLOB = '0'.repeat(40)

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
  const { oldName, newName, header } = headerOf(pair)
  if (before?.hash === after?.hash) return [fromRawText(header)]

  const old = before ? objects.read(before.hash) : new Uint8Array()
  const now = after ? objects.read(after.hash) : new Uint8Array()
  const binary = [old, now].some((bytes) => bytes.length > MAX_TEXT_BYTES || isBinary(bytes))
  // Git applies a binary patch only if it names both blobs in full.
  const ids = [blobId(before, old), blobId(after, now)].map((id) => (binary ? id : id.slice(0, 7)))
  const index = indexLine(pair, ids)
  if (binary) return [fromRawText(`${header}${index}GIT binary patch\n`), ...literal(now), ...literal(old)]

  const { hunks } = diffRawTexts(toRawText(old), toRawText(now), DEFAULT_CONTEXT)
  const names = hunks.length > 0 ? `--- ${label(before, oldName)}\n+++ ${label(after, newName)}\n` : ''
  return [fromRawText(header + index + names + hunks.map(formatHunk).join(''))]
}

/** As a binary patch, without ever holding either version whole. */
export async function* formatLargeFile(objects: ObjectStore, whole: FilePair): AsyncGenerator<Uint8Array> {
  const bytesOf = (entry: FileEntry | null) => (entry ? readChunks(objects, entry.hash) : [])
  for (const pair of splitTypeChange(whole)) {
    const { before, after } = pair
    yield fromRawText(headerOf(pair).header)
    if (before?.hash === after?.hash) continue
    const ids: string[] = []
    for (const entry of [before, after]) {
      const id = blobHash(entry?.size ?? 0)
      for await (const chunk of bytesOf(entry)) id.update(chunk)
      ids.push(entry ? id.digest('hex') : NO_BLOB)
    }
    yield fromRawText(`${indexLine(pair, ids)}GIT binary patch\n`)
    for (const entry of [after, before]) {
      yield fromRawText(`literal ${entry?.size ?? 0}\n`)
      let rest = Buffer.alloc(0)
      for await (const piece of Readable.from(bytesOf(entry)).compose(
        createDeflate({ level: 1, chunkSize: 64 * 1024 }),
      )) {
        const packed = Buffer.concat([rest, piece])
        const end = packed.length - (packed.length % BINARY_LINE_BYTES)
        yield base85Lines(packed.subarray(0, end))
        rest = packed.subarray(end)
        await pace()
      }
      yield* [base85Lines(rest), fromRawText('\n')]
    }
  }
}

function headerOf(pair: FilePair) {
  const oldName = quote(`a/${pair.oldPath ?? pair.path}`)
  const newName = quote(`b/${pair.path}`)
  return { oldName, newName, header: `diff --git ${oldName} ${newName}\n${extendedHeader(pair)}` }
}

const indexLine = ({ before, after }: FilePair, ids: readonly string[]) =>
  `index ${ids.join('..')}${before && before.type === after?.type ? ` ${GIT_MODES[before.type]}` : ''}\n`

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

const blobHash = (size: number) => createHash('sha1').update(`blob ${size}\0`)

const blobId = (entry: FileEntry | null, bytes: Uint8Array) =>
  entry ? blobHash(bytes.length).update(bytes).digest('hex') : NO_BLOB

function formatHunk({ oldStart, oldLines, newStart, newLines, lines }: DiffHunk): string {
  const range = (start: number, count: number) => (count === 1 ? start : `${start},${count}`)
  const body = lines.map(
    ({ kind, text, noNewline }) =>
      `${SIGNS[kind]}${text}\n${noNewline ? '\\ No newline at end of file\n' : ''}`,
  )
  return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${body.join('')}`
}

const literal = (bytes: Uint8Array) => [
  fromRawText(`literal ${bytes.length}\n`),
  base85Lines(deflateSync(bytes)),
  fromRawText('\n'),
]

/** Each line opens with a letter that tells its length. */
function base85Lines(packed: Uint8Array): Uint8Array {
  const padded = Buffer.concat([packed, Buffer.alloc(3)])
  const lineCount = Math.ceil(packed.length / BINARY_LINE_BYTES)
  const out = Buffer.alloc(Math.ceil(packed.length / 4) * 5 + lineCount * 2, '\n')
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
  return out
}

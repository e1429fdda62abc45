import { open } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { AnabranchError, systemCode } from '@anabranch/core'
import { encodingOfText } from '@anabranch/trees'
import { type Limits, lineTooLong, packedTooTightly, tooLarge } from './limits.ts'

export interface InputFile {
  readonly path: string
  /** What the user calls it. An upload's `path` is a temporary one. */
  readonly name: string
}

export interface ReadOptions {
  readonly limits: Limits
  /** Told of each piece that is read from the disk. */
  onBytes?(count: number): void
}

const CHUNK_BYTES = 1 << 18
const NEWLINE = 10

const FOREIGN_FILES: readonly (readonly [magic: string, what: string, hint?: string])[] = [
  ['28b52ffd', 'compressed with zstd', 'Unpack it with `zstd -d`, and import what comes out.'],
  ['504b0304', 'a zip file', 'Unpack it, and import the folder.'],
  ['53514c69', 'an SQLite database'],
  ['25504446', 'a PDF document'],
  ['89504e47', 'a PNG image'],
  ['ffd8ff', 'a JPEG image'],
  ['7f454c46', 'a program'],
]

export const notALog = (name: string, what: string, hint?: string) =>
  new AnabranchError('unknown-format', `${name} is ${what}, which Anabranch cannot import.`, {
    hint:
      hint ?? 'Give a Claude Code, pi or Codex log, a JSON array of chat messages, or an Anabranch archive.',
  })

/** A file's bytes, unpacked if it is gzipped. */
async function* unpacked(file: InputFile, maxBytes: number, { limits, onBytes }: ReadOptions) {
  const handle = await open(file.path)
  try {
    const { size } = await handle.stat()
    const magic = (await handle.read(Buffer.alloc(4), 0, 4, 0)).buffer.toString('hex')
    const foreign = FOREIGN_FILES.find(([start]) => magic.startsWith(start))
    if (foreign) throw notALog(file.name, foreign[1], foreign[2])
    if (size > maxBytes) throw tooLarge(file.name, maxBytes)

    const stored = handle.createReadStream({ start: 0, highWaterMark: CHUNK_BYTES, autoClose: false })
    // An error reaches the loop below through the last stream.
    const chunks = magic.startsWith('1f8b')
      ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
      : stored
    let total = 0
    let told = 0
    for await (const chunk of chunks as AsyncIterable<Buffer>) {
      total += chunk.length
      if (total > maxBytes) throw tooLarge(file.name, maxBytes)
      if (total > Math.max(limits.lineBytes, size * limits.packing)) throw packedTooTightly(file.name, limits)
      onBytes?.(stored.bytesRead - told)
      told = stored.bytesRead
      yield chunk
    }
  } catch (cause) {
    if (!systemCode(cause)?.startsWith('Z_')) throw cause
    throw new AnabranchError(
      'damaged-file',
      `${file.name} is cut short or damaged, and cannot be unpacked.`,
      {
        hint: 'Copy or export it again.',
        cause,
      },
    )
  } finally {
    await handle.close()
  }
}

/** PowerShell writes UTF-16 when output is redirected. */
async function* asUtf8(chunks: AsyncIterable<Buffer>) {
  let decoder: InstanceType<typeof TextDecoder> | null | undefined
  for await (const chunk of chunks) {
    if (decoder === undefined) {
      const encoding = encodingOfText(chunk)
      decoder = encoding === 'utf-8' ? null : new TextDecoder(encoding)
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk
  }
}

/** Streams a file's lines without their newlines, a few hundred kilobytes' worth at a time. */
export async function* readLines(
  file: InputFile,
  maxBytes: number,
  options: ReadOptions,
): AsyncGenerator<Buffer[]> {
  let begun: Buffer[] = []
  let begunBytes = 0
  let number = 1
  const hold = (piece: Buffer) => {
    begun.push(piece)
    begunBytes += piece.length
    if (begunBytes > options.limits.lineBytes) throw lineTooLong(file.name, number, options.limits)
  }
  for await (const chunk of asUtf8(unpacked(file, maxBytes, options))) {
    const lines: Buffer[] = []
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const piece = chunk.subarray(start, end)
      hold(piece)
      lines.push(begun.length === 1 ? piece : Buffer.concat(begun))
      begun = []
      begunBytes = 0
      number++
      start = end + 1
    }
    if (start < chunk.length) hold(chunk.subarray(start))
    yield lines
  }
  if (begun.length > 0) yield [Buffer.concat(begun)]
}

import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

/** Larger files are compared whole, never by line. */
export const MAX_TEXT_BYTES = 32 * 1024 * 1024

const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)

/** Git's rule: a NUL among the first 8,000 bytes. */
export const isBinary = (bytes: Uint8Array) => asBuffer(bytes).subarray(0, 8000).includes(0)

/** The encoding that a byte order mark names, or else UTF-8. */
export const encodingOfText = (bytes: Uint8Array) => getBOMEncoding(bytes) ?? 'utf-8'

/** A file as text, without its byte order mark. Null if it is binary. */
export function decodeText(bytes: Uint8Array): string | null {
  const text = legacyHookDecode(bytes)
  return text.slice(0, 8000).includes('\0') ? null : text
}

// Raw text has one character for each byte, so that any encoding comes through a diff or merge unchanged.

export const toRawText = (bytes: Uint8Array) => asBuffer(bytes).toString('latin1')

export const fromRawText = (raw: string): Uint8Array => Buffer.from(raw, 'latin1')

/** Raw text for people. Bytes that are not UTF-8 become U+FFFD. */
export const readableText = (raw: string) =>
  /[\x80-\xff]/.test(raw) ? Buffer.from(raw, 'latin1').toString() : raw

/** Each line keeps its ending, so joining them gives the text back. */
export function splitLines(text: string): string[] {
  const lines: string[] = []
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf('\n', start) + 1 || text.length
    lines.push(text.slice(start, end))
    start = end
  }
  return lines
}

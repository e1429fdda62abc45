/** Puts one absolute path in the place of others. */
export interface PathSwap {
  readonly from: readonly string[]
  readonly to: string
}

const escapeRegExp = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')

/** Matches whole paths only: `/work/app` is in neither `/work/app2` nor `/old/work/app`, but is in `-I/work/app`. */
function pattern(paths: readonly string[]): RegExp {
  const choices = [...paths].sort((a, b) => b.length - a.length).map(escapeRegExp)
  const starts = String.raw`(?:(?<![\w.~*})-])|(?<=(?:^|\s)-[A-Za-z])|(?<=\\[nt]|\[[\d;]*m))`
  return new RegExp(`(?=/)${starts}(?:${choices.join('|')})(?![\\w@+~\\u0080-\\uffff-]|\\.\\w)`, 'g')
}

export function swapInText(text: string, { from, to }: PathSwap): string {
  return from.some((path) => text.includes(path)) ? text.replace(pattern(from), () => to) : text
}

const asLatin1 = (text: string) => Buffer.from(text).toString('latin1')

/** Keeps every other byte, whatever the encoding. Returns the same array where there is nothing to swap. */
export function swapPaths(bytes: Uint8Array, { from, to }: PathSwap): Uint8Array {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  if (!from.some((path) => buffer.includes(path))) return bytes
  const swap = { from: from.map(asLatin1), to: asLatin1(to) }
  return Buffer.from(swapInText(buffer.toString('latin1'), swap), 'latin1')
}

/** How much of a stream's end may be the start of one of `words`, and so must wait for what follows. */
export function unfinishedLength(text: string, words: readonly string[]): number {
  const longest = Math.max(0, ...words.map((word) => word.length))
  for (let length = Math.min(longest, text.length); length > 0; length--) {
    const end = text.slice(-length)
    if (words.some((word) => word.startsWith(end))) return length
  }
  return 0
}

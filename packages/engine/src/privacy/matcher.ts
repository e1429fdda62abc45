import { MIN_FRAGMENT } from './fragments.ts'

export interface Match {
  readonly start: number
  readonly end: number
  readonly fragment: string
}

/** A shorter fragment counts only as a whole word. */
const LONG = 12
const FILTER_MASK = 2 ** 22 - 1

/** The last letter of a terminal's colour, or of an escape such as `\n`, does not begin a word. */
const IN_WORD_AFTER = /[\p{L}\p{N}](?<!\[[\d;]*[mK]|\\[nrt]|%[\dA-F]{2})$/u

const isWholeWord = (text: string, start: number, end: number) =>
  !IN_WORD_AFTER.test(text.slice(Math.max(start - 12, 0), start)) && !/[\p{L}\p{N}]/u.test(text.charAt(end))

/** Rabin-Karp on the first `width` characters of each fragment. */
function searchByStart(fragments: readonly string[], width: number) {
  const all = new Set(fragments)
  const filter = new Uint8Array(FILTER_MASK + 1)
  const lengths = new Map<number, Set<number>>()
  let leaving = 1
  for (let at = 0; at < width; at++) leaving = Math.imul(leaving, 257)
  for (const fragment of fragments) {
    let hash = 0
    for (let at = 0; at < width; at++) hash = (Math.imul(hash, 257) + fragment.charCodeAt(at)) | 0
    filter[hash & FILTER_MASK] = 1
    lengths.set(hash, (lengths.get(hash) ?? new Set<number>()).add(fragment.length))
  }
  return (text: string, matches: Match[]) => {
    let hash = 0
    for (let at = 0; at < text.length; at++) {
      hash = (Math.imul(hash, 257) + text.charCodeAt(at)) | 0
      if (at >= width) hash = (hash - Math.imul(leaving, text.charCodeAt(at - width))) | 0
      if (at < width - 1 || filter[hash & FILTER_MASK] === 0) continue
      const start = at - width + 1
      for (const length of lengths.get(hash) ?? []) {
        const end = start + length
        const fragment = text.slice(start, end)
        if (end <= text.length && all.has(fragment) && (length >= LONG || isWholeWord(text, start, end)))
          matches.push({ start, end, fragment })
      }
    }
  }
}

/** Finds any of many fragments, in a time that depends on the text and hardly on their number. */
export function fragmentMatcher(fragments: Iterable<string>): (text: string) => Match[] {
  const all = [...fragments]
  const groups = [
    [all.filter(({ length }) => length < LONG), MIN_FRAGMENT],
    [all.filter(({ length }) => length >= LONG), LONG],
  ] as const
  const searches = groups
    .filter(([some]) => some.length > 0)
    .map(([some, width]) => searchByStart(some, width))
  return (text) => {
    const matches: Match[] = []
    for (const search of searches) search(text, matches)
    return matches
  }
}

/** Finds the start of a fragment before an ellipsis, where a name or a title was cut. */
export function cutMatcher(fragments: Iterable<string>): (text: string) => Match[] {
  const sorted = [...fragments].sort()
  function startingWith(prefix: string): string | undefined {
    let [low, high] = [0, sorted.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((sorted[middle] as string) < prefix) low = middle + 1
      else high = middle
    }
    return sorted[low]?.startsWith(prefix) ? sorted[low] : undefined
  }
  return (text) =>
    [...text.matchAll(/…/g)].flatMap(({ index: end }) => {
      for (let start = Math.max(end - 200, 0); start <= end - 6; start++) {
        const fragment = startingWith(text.slice(start, end))
        if (fragment && isWholeWord(text, start, end)) return { start, end, fragment }
      }
      return []
    })
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours begin with an escape
const BREAKS = /\x1b\[[\d;]*[mK]|\r?\n/g

/** What `find` finds once colours and line breaks are taken out, as `grep --color` and wrapping put them in. */
export function findAcrossBreaks(text: string, find: (text: string) => Match[]): Match[] {
  const joined = text.replace(BREAKS, '')
  const matches = joined.length < text.length ? find(joined) : []
  if (matches.length === 0) return matches
  const places = new Uint32Array(joined.length)
  let [from, to] = [0, 0]
  for (const { index, 0: gap } of [...text.matchAll(BREAKS), { index: text.length, 0: '' }]) {
    while (from < index) places[to++] = from++
    from += gap.length
  }
  return matches.map(({ start, end, fragment }) => ({
    start: places[start] as number,
    end: (places[end - 1] as number) + 1,
    fragment,
  }))
}

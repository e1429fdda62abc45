export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number
  /** From `min` to `max`, both included. */
  int(min: number, max: number): number
  pick<T>(items: readonly T[]): T
  shuffle<T>(items: readonly T[]): T[]
  bytes(length: number): Buffer
  /** Exactly `length` characters of made-up words. */
  text(length: number): string
}

const SYLLABLES = [...'bdfgklmnprstv'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel))

/** The same seed gives the same values on every machine (the generator is Mulberry32). */
export function seededRandom(seed: number): Random {
  let state = seed | 0
  function next() {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), state | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
  const int = (min: number, max: number) => min + Math.floor(next() * (max - min + 1))
  function pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new Error('There is nothing to pick from.')
    return items[int(0, items.length - 1)] as T
  }
  return {
    next,
    int,
    pick,
    shuffle: (items) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
    bytes: (length) => Buffer.from(new Uint8Array(length).map(() => int(0, 255))),
    text(length) {
      let text = ''
      while (text.length < length) text += pick(SYLLABLES) + (next() < 0.4 ? ' ' : '')
      return text.slice(0, length)
    },
  }
}

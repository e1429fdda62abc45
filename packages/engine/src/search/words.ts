import type { SearchHit } from '@anabranch/core'
import type { SearchTerm } from '@anabranch/store'

/** Scripts that put no space between words. Each character counts as one, and a query as a phrase of them. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu
const HUMP = /(?<=[a-z])[A-Z][a-z]+/g
const WORD = /[\p{L}\p{N}]+/gu

const spaced = (text: string) => text.replace(UNSPACED, ' $& ')

/** Adds the later words of names such as `parseAmount`, so that "amount" finds them. */
export const toIndexed = (text: string) => `${spaced(text)}\n${[...new Set(text.match(HUMP))].join(' ')}`

/** The words and quoted phrases of a query. Punctuation alone cannot be searched for. */
export function phrasesOf(query: string): string[] {
  return (query.match(/"[^"]+"|[^\s"]+/g) ?? []).filter((phrase) => phrase.match(WORD))
}

/** One letter as a prefix would match nearly everything, and slowly. */
export const toTerm = (phrase: string): SearchTerm => ({
  words: spaced(phrase),
  prefix: /[\p{L}\p{N}]{2}$/u.test(phrase),
})

const BEFORE = 40
const AFTER = 120

const oneLine = (text: string) => Buffer.from(text.replace(/[\p{Cc}\s]+/gu, ' ')).toString()

/** The text around the first of the phrases that is in it, or else its start. */
export function excerptOf(text: string, phrases: readonly string[]): SearchHit['excerpt'] {
  const found = phrases
    .map((phrase) => new RegExp(phrase.match(WORD)?.join('[^\\p{L}\\p{N}]{1,20}') ?? '', 'iu').exec(text))
    .find((match) => match !== null)
  const start = found?.index ?? 0
  const end = start + (found?.[0].length ?? 0)
  const lead = text.slice(Math.max(0, start - BEFORE), start)
  const line = lead.slice(lead.lastIndexOf('\n') + 1)
  return {
    before: `${line.length === BEFORE && start > BEFORE ? '…' : ''}${oneLine(line).trimStart()}`,
    match: oneLine(text.slice(start, end)),
    after: oneLine(text.slice(end, end + AFTER).replace(/\n.*/s, '')).trimEnd(),
  }
}

import { isHunk, mergeLines } from '../content/lines.ts'
import { anchorOf, mapVersions, narrow, sideValues, type Versions, valueAt } from '../terms/versions.ts'
import { compareWords, countWords } from './words.ts'

/** Merges comments and paragraphs as if each word were a line. Null for a conflict. */
export function mergeProse(versions: Versions<string>): string | null {
  const texts = narrow(versions)
  if (texts.agreed) return sideValues(texts)[0] as string
  // In a text that a side rewrote, the words that are left line up by chance.
  const base = countWords(valueAt(texts, anchorOf(texts)))
  const isEdit = (text: string) => {
    const { shared, longer } = compareWords(base, countWords(text))
    return shared > longer / 2
  }
  if (!sideValues(texts).every(isEdit)) return null

  // A file with a NUL is binary, so that character is free to stand for the line endings.
  const wordLines = (text: string) => text.replace(/\s+|$/g, (space) => `${space.replaceAll('\n', '\0')}\n`)
  const pieces = mergeLines(mapVersions(texts, wordLines))
  if (pieces.some(isHunk)) return null
  const merged = pieces.join('').replaceAll('\n', '').replaceAll('\0', '\n')
  // Sides that bring in the same word at different places are probably saying the same thing.
  const sides = sideValues(texts).map(countWords)
  const isSaidTwice = ([word, count]: [string, number]) =>
    !base.has(word) && sides.every((side) => count > (side.get(word) ?? 0))
  return [...countWords(merged)].some(isSaidTwice) ? null : merged
}

import { isUtf8 } from 'node:buffer'
import { fromRawText, readableText, toRawText } from '@anabranch/trees'
import type { Node } from 'web-tree-sitter'
import { isHunk, mergeLines, type Piece, type RawHunk, textOfSide } from '../content/lines.ts'
import { basesOf, inPlay, mapVersions, sideValues, type Versions, valueAt } from '../terms/versions.ts'
import { newDuplicates } from './duplicates.ts'
import { childrenOf, type Span } from './entries.ts'
import { languageOf } from './languages/index.ts'
import type { Language } from './languages/rules.ts'
import { CONTEXT, mergeNodes } from './merge-nodes.ts'
import { type Parse, TooMuchWork, withParser } from './parser.ts'
import { convertsLineEndings, displacesPreamble, mayBeCopies } from './safety-checks.ts'
import { accountsForEveryWord } from './words.ts'

/** The raw texts of a file whose path has a language. */
export interface SyntaxInput {
  readonly path: string
  readonly texts: Versions<string>
}

/** Runs `work` on decoded texts, since a name in UTF-8 does not parse byte by byte. */
async function withSyntax<T>(
  { path, texts }: SyntaxInput,
  work: (language: Language, parse: Parse, texts: Versions<string>, encode: (text: string) => string) => T,
): Promise<T | 'too-large'> {
  const language = languageOf(path) as Language
  const isText = texts.values.every((raw) => isUtf8(fromRawText(raw)))
  const decoded = isText ? mapVersions(texts, readableText) : texts
  const encode = (text: string) => (isText ? toRawText(Buffer.from(text)) : text)
  try {
    return await withParser(language.grammar, (parse) =>
      work(language, (text) => parse(language.respell?.(text) ?? text), decoded, encode),
    )
  } catch (thrown) {
    if (thrown instanceof TooMuchWork) return 'too-large'
    // After a trap, tree-sitter's memory cannot be trusted. An uncaught error ends the worker, and fails its job.
    if (thrown instanceof Error && thrown.name === 'RuntimeError')
      return new Promise(() =>
        process.nextTick(() => {
          throw thrown
        }),
      )
    throw thrown
  }
}

/** For each hunk of the file's line merge, the raw text that takes its place, or null if it stays a conflict. */
export const mergeHunks = (input: SyntaxInput) =>
  withSyntax(input, (language, parse, texts, encode): (string | null)[] => {
    const pieces = mergeLines(texts)
    const unmerged = pieces.filter(isHunk).map(() => null)
    const neutral = pieces.map((piece) => (isHunk(piece) ? piece.base : piece))
    const whole = neutral.join('')
    const root = parse(whole)
    if (!root || (whole === '' && haveDifferentTitles(language, sideValues(texts)))) return unmerged

    const tops = childrenOf(language, root)
    let at = 0
    const merged = pieces.map((piece, index): Piece => {
      const from = at
      at += neutral[index]?.length ?? 0
      if (!isHunk(piece)) return piece
      const [start, end] = surroundings(whole, tops, from, at)
      return mergeHunk(language, parse, whole.slice(start, from), piece, whole.slice(at, end)) ?? piece
    })
    if (merged.every((piece, index) => piece === pieces[index])) return unmerged

    // Hunks that are right one by one can be wrong together, or with a side's lines in those that are left.
    const outcomes = new Set(
      texts.sides.map((side) => merged.map((piece) => textOfSide(piece, side)).join('')),
    )
    const isSound = (text: string) =>
      parse(text) && newDuplicates(language, parse, text, sideValues(texts)).length === 0
    if (![...outcomes].every(isSound)) return unmerged
    return merged
      .filter((_, index) => isHunk(pieces[index] as Piece))
      .map((piece) => (isHunk(piece) ? null : encode(piece)))
  })

const haveDifferentTitles = ({ title, respell }: Language, texts: readonly string[]) =>
  new Set(texts.map((text) => title?.exec(respell?.(text) ?? text)?.[1])).size > 1

/** The lines of the top-level entries around a range. Parsing them for each side costs less than the whole file. */
function surroundings(text: string, tops: readonly Node[], from: number, to: number): [number, number] {
  const startsLine = ({ startPosition }: Node) => startPosition.column === 0
  const first = tops.filter((node) => node.startIndex < from && startsLine(node)).at(-1 - CONTEXT)
  const next = tops.filter((node) => node.startIndex >= to && startsLine(node)).at(CONTEXT)
  return [first?.startIndex ?? 0, next?.startIndex ?? text.length]
}

/** Merges texts that differ only in this hunk, and accepts the result if it differs only there too. */
function mergeHunk(
  language: Language,
  parse: Parse,
  before: string,
  hunk: RawHunk,
  after: string,
): string | null {
  if (convertsLineEndings(hunk)) return null
  // Against an empty file, what the sides have in common lines up by its name or type, and not by its place.
  const isNew = before + after === '' && basesOf(hunk.versions).every((base) => !valueAt(hunk.versions, base))
  const wanted = new Set(isNew ? hunk.versions.sides : inPlay(hunk.versions))
  const spans = mapVersions(hunk.versions, (lines, index): Span | null => {
    const text = before + lines + after
    const node = wanted.has(index) && parse(text)
    const source = { text, from: before.length, to: before.length + lines.length }
    return node ? { source, node, start: 0, end: text.length } : null
  })
  if ([...wanted].some((index) => !spans.values[index])) return null
  const roots = spans.values.flatMap((span) => span?.node ?? [])
  if (isNew && mayBeCopies(language, roots)) return null
  const text = mergeNodes(language, spans)
  if (text === null || text.length < before.length + after.length) return null
  if (!text.startsWith(before) || !text.endsWith(after)) return null
  const lines = text.slice(before.length, text.length - after.length)
  if (before === '' && displacesPreamble(hunk, lines)) return null
  const isWholeLines = after === '' || lines === '' || lines.endsWith('\n')
  return isWholeLines && accountsForEveryWord(hunk, lines) && parse(text) ? lines : null
}

/** The raw names that a clean line merge of the texts defines twice. */
export const findDuplicates = (input: SyntaxInput) =>
  withSyntax(input, (language, parse, texts, encode) =>
    newDuplicates(language, parse, mergeLines(texts).join(''), sideValues(texts)).map(encode),
  )

export const syntaxJobs = { mergeHunks, findDuplicates }

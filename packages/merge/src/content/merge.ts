import type { ObjectReader } from '@anabranch/core'
import { type FileEntry, isBinary, toRawText } from '@anabranch/trees'
import { basesOf, mapVersions, sideValues, type Versions, valueAt } from '../terms/versions.ts'
import { mergeJson } from './json.ts'
import { parseJson, repeatsAKey } from './json-text.ts'
import { isHunk, mergeLines, type Piece, wholeHunk } from './lines.ts'
import { mayDefineTwice } from './repeated-names.ts'

export interface MergedText {
  readonly pieces: readonly Piece[]
  readonly by: 'line' | 'key'
  /** It is clean, but worth parsing for a name that is defined twice. */
  readonly mayRepeatNames?: boolean
}

/** Larger JSON files are generated, and reading one again would cost more than merging it. */
const MAX_RECHECKED_JSON = 256 * 1024

export const wasAddedTwice = (files: Versions<unknown>) =>
  basesOf(files).some((base) => valueAt(files, base) === null)

/** Null if any version is binary. */
export function mergeContent(
  objects: ObjectReader,
  { files, json, code }: { files: Versions<FileEntry | null>; json: boolean; code: boolean },
): MergedText | null {
  const contents = mapVersions(files, (file) => (file ? objects.read(file.hash) : new Uint8Array()))
  if (contents.values.some(isBinary)) return null
  const texts = mapVersions(contents, toRawText)
  if (wasAddedTwice(files)) return { pieces: [wholeHunk(texts)], by: 'line' }

  if (!json) return mergeText(texts, code)
  const byLine = mergeLines(texts)
  const conflicts = byLine.some(isHunk)
  if (!conflicts && !breaksJson(byLine.join(''), texts)) return { pieces: byLine, by: 'line' }
  const byKey = mergeJson(texts)
  if (byKey) return { pieces: byKey, by: 'key' }
  return { pieces: conflicts ? byLine : [wholeHunk(texts)], by: 'line' }
}

function mergeText(texts: Versions<string>, watchNames: boolean): MergedText {
  if (!watchNames) return { pieces: mergeLines(texts), by: 'line' }
  const added = texts.values.map((): string[][] => [])
  const pieces = mergeLines(texts, (index, lines) => added[index]?.push(lines))
  const mayRepeatNames = !pieces.some(isHunk) && mayDefineTwice(texts.sides.map((side) => added[side] ?? []))
  return { pieces, by: 'line', mayRepeatNames }
}

/** Lines can merge cleanly into bad JSON, as when two sides add one key in different places. */
function breaksJson(merged: string, texts: Versions<string>): boolean {
  const isSound = (text: string) => parseJson(text) !== undefined && !repeatsAKey(text)
  return merged.length <= MAX_RECHECKED_JSON && !isSound(merged) && sideValues(texts).every(isSound)
}

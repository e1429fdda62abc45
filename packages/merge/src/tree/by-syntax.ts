import { toAnabranchError } from '@anabranch/core'
import { fromRawText, hashBytes, readableText, splitLines, storeFile, toRawText } from '@anabranch/trees'
import { appendPiece, isHunk, type Piece, textOfSide } from '../content/lines.ts'
import { languageOf, MAX_PARSED_BYTES } from '../syntax/languages/index.ts'
import type { SyntaxInput } from '../syntax/merge-text.ts'
import { syntaxPool } from '../syntax/pool.ts'
import type { Hunk, MergeWarning, SyntaxPlace } from '../terms/types.ts'
import { basesOf, mapInPlay, mapVersions, valueAt } from '../terms/versions.ts'
import type { TreeContext } from './context.ts'
import { describeConflict, type FileConflict, type FileProperty, firstFile, toSegment } from './file.ts'
import { isLockFile } from './manifests.ts'
import type { Slot } from './slot.ts'

/** Only a guard against a parser that hangs. The real limits are on size and counted work. */
const DEADLINE_MS = 60_000

/** Lock files are excluded: entries that are each valid can be inconsistent together. */
export const mergesBySyntax = (path: string) => languageOf(path) !== undefined && !isLockFile(path)

export interface SyntaxReport {
  readonly places: SyntaxPlace[]
  readonly warnings: MergeWarning[]
}

/** Goes over the files that were merged by line: settles what hunks it can, and checks the clean ones. */
export async function mergeBySyntax(context: TreeContext, slots: readonly Slot[]): Promise<SyntaxReport> {
  const report: SyntaxReport = { places: [], warnings: [] }
  if (context.byLine) return report

  /** Null if the file is in no known language, or could not be parsed. A merge never fails for that. */
  async function parsing<T>(
    path: string,
    content: FileProperty,
    job: (input: SyntaxInput) => Promise<T | 'too-large'>,
  ) {
    if (!mergesBySyntax(path)) return null
    const skip = (reason: string) => void report.warnings.push({ kind: 'not-parsed', path, reason })
    const entries = mapInPlay(content, (file) => file?.entry, undefined)
    const read = () =>
      mapVersions(entries, (entry) => (entry ? toRawText(context.objects.read(entry.hash)) : ''))
    const result = entries.values.some((entry) => entry && entry.size > MAX_PARSED_BYTES)
      ? 'too-large'
      : await job({ path, texts: read() }).catch((thrown) => {
          context.signal?.throwIfAborted()
          return skip(`its parser failed (${toAnabranchError(thrown).message})`)
        })
    return (result === 'too-large' ? skip('it is too large to parse') : result) ?? null
  }
  const options = { signal: context.signal, deadlineMs: DEADLINE_MS }

  for (const slot of slots) {
    const { outcome } = slot
    if ('file' in outcome && outcome.file && outcome.mayRepeatNames) {
      const { path } = outcome.file
      const names = await parsing(path, outcome.mayRepeatNames, (input) =>
        syntaxPool.run('findDuplicates', input, options),
      )
      for (const name of names ?? [])
        report.warnings.push({ kind: 'duplicate-definition', path, name: readableText(name) })
    } else if ('dispute' in outcome && mayMerge(context, outcome.dispute)) {
      const { conflict, content } = outcome.dispute
      const merged = await parsing(conflict.path, content, (input) =>
        syntaxPool.run('mergeHunks', input, options),
      )
      if (merged?.some((text) => text !== null))
        report.places.push(...settleHunks(context, slot, outcome.dispute, merged))
    }
  }
  return report
}

/** No two of the sides have a version in common, so each added to an empty file. */
const isNew = (content: FileProperty) => basesOf(content).every((base) => valueAt(content, base) === null)

const mayMerge = ({ keepsConflict }: TreeContext, { conflict, mode, content }: FileConflict) =>
  (conflict.kind === 'content' || (conflict.kind === 'add-add' && isNew(content))) &&
  mode.agreed &&
  !keepsConflict?.(conflict)

function settleHunks(
  context: TreeContext,
  slot: Slot,
  dispute: FileConflict,
  merged: readonly (string | null)[],
): SyntaxPlace[] {
  const { path, fingerprint } = dispute.conflict
  const places: SyntaxPlace[] = []
  const pieces: Piece[] = []
  let [line, hunks] = [1, 0]
  for (const original of dispute.pieces ?? []) {
    const piece = (isHunk(original) ? merged[hunks++] : null) ?? original
    const { length } = splitLines(textOfSide(piece, 0))
    if (isHunk(original) && !isHunk(piece)) {
      const { base, sides } = toSegment(original, context.sideIds, readableText) as Hunk
      places.push({ path, line, lineCount: length, text: readableText(piece), base, sides })
    }
    line += length
    appendPiece(pieces, piece)
  }

  if (pieces.some(isHunk)) {
    const rest = { ...dispute, pieces }
    const conflict = describeConflict(context, 'content', rest, [dispute.content])
    // A choice for each hunk fits only the same hunks.
    conflict.fingerprint = hashBytes(
      Buffer.from(fingerprint + merged.map((text) => Number(text === null)).join('')),
    )
    slot.outcome = { dispute: { ...rest, conflict } }
  } else {
    const entry = storeFile(context.objects, fromRawText(pieces.join('')), firstFile(dispute.mode).entry.type)
    slot.outcome = { file: { path, entry }, by: 'syntax' }
  }
  return places
}

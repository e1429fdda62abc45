import { AnabranchError, counted, takenParts } from '@anabranch/core'
import { fromRawText, isLarge, type PlacedFile, storeFile, toRawText } from '@anabranch/trees'
import { isHunk, type RawHunk, textOfSide } from '../content/lines.ts'
import { wasAddedTwice } from '../content/merge.ts'
import { endLine, refuseConflictMarkers } from '../terms/markers.ts'
import type { Conflict, HunkChoice, MergeOptions, Resolution } from '../terms/types.ts'
import { sideValues, valueAt } from '../terms/versions.ts'
import type { Decision, TreeContext } from './context.ts'
import { type FileConflict, type FileProperty, firstFile } from './file.ts'

export const invalidResolution = (path: string, problem: string, hint: string) =>
  new AnabranchError('invalid-resolution', `Cannot resolve ${path}: ${problem}.`, { hint })

export function sideIndex(sideIds: readonly string[], side: string): number {
  if (sideIds.includes(side)) return sideIds.indexOf(side)
  throw new AnabranchError('unknown-side', `${side} is not a side of this merge.`, {
    hint: `Name one of ${sideIds.join(', ')}.`,
  })
}

/** For each hunk, the sides whose lines differ, in order. Null if more than lines is in dispute. */
export function everySideOf({ kind, segments, utf8 }: Conflict): string[][] | null {
  if (!segments || (kind !== 'content' && kind !== 'add-add')) return null
  return segments
    .filter((segment) => segment.kind === 'conflict')
    .map(({ sides }) =>
      sides
        // Texts that lost bytes in decoding can look the same and differ.
        .filter(({ text }, index) => !utf8 || sides.findIndex((other) => other.text === text) === index)
        .map(({ side }) => side),
    )
}

export function decideBy(options: MergeOptions, conflict: Conflict): Decision | null {
  const { resolutions, prefer, takeAll, undecided } = options
  const resolution = resolutions?.[conflict.fingerprint]
  if (resolution) return { resolution, by: 'resolution' }
  if (undecided?.includes(conflict.fingerprint)) return null
  const choices = takeAll && everySideOf(conflict)?.map((sides) => ({ sides }))
  if (choices) return { resolution: { kind: 'hunks', choices }, by: 'rule' }
  const hasSay =
    conflict.sides.some(({ side, involved }) => involved && side === prefer) &&
    (conflict.segments ?? []).every(
      (part) => part.kind === 'clean' || part.sides.some(({ side }) => side === prefer),
    )
  return hasSay && prefer !== undefined ? { resolution: { kind: 'take', side: prefer }, by: 'rule' } : null
}

export function resolveFile(
  context: TreeContext,
  dispute: FileConflict,
  resolution: Resolution,
): PlacedFile | null {
  if (resolution.kind === 'delete') return null
  if (resolution.kind === 'take')
    return takeSide(context, dispute, sideIndex(context.sideIds, resolution.side))

  const { conflict, mode } = dispute
  const bytes =
    resolution.kind === 'content'
      ? context.objects.read(resolution.content)
      : fromRawText(chooseHunks(context, dispute, resolution.choices))
  checkContent(context, conflict, bytes)
  const types = sideValues(mode).map((file) => file?.entry.type)
  const type = mode.agreed ? firstFile(mode).entry.type : types.includes('executable') ? 'executable' : 'file'
  if (type === 'symlink' && (bytes.length === 0 || bytes.includes(0))) {
    throw invalidResolution(
      conflict.path,
      'it is a symlink, and that is not a path',
      'Give the path that it should point to.',
    )
  }
  return { path: choosePath(dispute, resolution.path), entry: storeFile(context.objects, bytes, type) }
}

export function checkContent({ objects }: TreeContext, { path, sides }: Conflict, bytes: Uint8Array): void {
  const originals = () =>
    sides.flatMap(({ entry }) =>
      entry && entry.type !== 'directory' && !isLarge(entry) ? [toRawText(objects.read(entry.hash))] : [],
    )
  refuseConflictMarkers(path, toRawText(bytes), originals)
}

function takeSide(context: TreeContext, dispute: FileConflict, side: number): PlacedFile | null {
  const { standing, location, mode, content, pieces } = dispute
  const own = valueAt(standing, side)
  if (!own) return null
  const pick = (aspect: FileProperty) => (aspect.agreed ? firstFile(aspect) : own)
  const { path } = pick(location)
  const { type } = pick(mode).entry
  if (!pieces || wasAddedTwice(content)) {
    // Bytes that are a symlink's target on one side must not become a file's content, nor the reverse.
    const { entry } = pick(content)
    return { path, entry: (entry.type === 'symlink') === (type === 'symlink') ? { ...entry, type } : entry }
  }
  const bytes = fromRawText(pieces.map((piece) => textOfSide(piece, side)).join(''))
  // A side with no part in a hunk gives the base's lines, and a base merged from several may hold markers.
  checkContent(context, dispute.conflict, bytes)
  return { path, entry: storeFile(context.objects, bytes, type) }
}

function choosePath({ conflict, location }: FileConflict, wanted: string | undefined): string {
  if (wanted === undefined) return firstFile(location).path
  const paths = [...new Set(sideValues(location).map((file) => file?.path))]
  if (paths.includes(wanted)) return wanted
  throw invalidResolution(conflict.path, `no side moved it to ${wanted}`, `Choose ${paths.join(' or ')}.`)
}

function chooseHunks(
  { sideIds }: TreeContext,
  { conflict, pieces }: FileConflict,
  choices: readonly HunkChoice[],
): string {
  const count = pieces?.filter(isHunk).length ?? 0
  if (!pieces || count === 0) {
    throw invalidResolution(
      conflict.path,
      'it has no hunks',
      'Take a side, give the whole content, or delete it.',
    )
  }
  if (choices.length !== count) {
    const problem = `it has ${counted(count, 'hunk')}, and got ${counted(choices.length, 'choice')}`
    throw invalidResolution(conflict.path, problem, 'Give one choice for each hunk, in order.')
  }
  let next = 0
  const parts = pieces.flatMap((piece) =>
    isHunk(piece) ? chosenTexts(piece, choices[next++] as HunkChoice, sideIds) : [piece],
  )
  // Only the file's last line may lack its ending, or two chosen lines would run together.
  const ending = pieces.some((piece) => (isHunk(piece) ? piece.sides[0]?.text : piece)?.includes('\r\n'))
    ? '\r\n'
    : '\n'
  const filled = parts.filter((part) => part !== '')
  return filled.map((part, index) => (index < filled.length - 1 ? endLine(part, ending) : part)).join('')
}

function chosenTexts(hunk: RawHunk, choice: HunkChoice, sideIds: readonly string[]): string[] {
  if ('text' in choice) return [toRawText(Buffer.from(choice.text))]
  if ('base' in choice) return [hunk.base]
  const texts = choice.sides.map((side) => textOfSide(hunk, sideIndex(sideIds, side)))
  return takenParts(hunk.base, texts)
}

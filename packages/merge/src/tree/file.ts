import { isUtf8 } from 'node:buffer'
import { fromRawText, MAX_TEXT_BYTES, type PlacedFile, readableText, storeFile } from '@anabranch/trees'
import { aboutFile, runMergeJob } from '../content/jobs.ts'
import { isJsonPath } from '../content/json.ts'
import { isHunk, type Piece } from '../content/lines.ts'
import { type MergedText, wasAddedTwice } from '../content/merge.ts'
import { languageOf } from '../syntax/languages/index.ts'
import type { Conflict, ConflictKind, Segment } from '../terms/types.ts'
import {
  anchorOf,
  basesOf,
  firstValue,
  mapInPlay,
  type Narrowed,
  narrow,
  sideValues,
  valueAt,
} from '../terms/versions.ts'
import { type FileVersions, fileKey, type TreeContext, withFingerprint } from './context.ts'

/** One property of a file, narrowed among the sides that keep the file. */
export type FileProperty = Narrowed<PlacedFile | null>

/** A file's path, mode and content merge separately, so a resolution settles only those in dispute. */
export interface FileConflict {
  readonly conflict: Conflict
  readonly standing: FileVersions
  readonly location: FileProperty
  readonly mode: FileProperty
  readonly content: FileProperty
  /** Where the content was merged as text, with or without hunks. */
  readonly pieces: readonly Piece[] | null
}

export type FileOutcome =
  | {
      file: PlacedFile | null
      by?: MergedText['by'] | 'syntax'
      /** The versions of a clean merge that may define a name twice. */
      mayRepeatNames?: FileProperty
    }
  | { dispute: FileConflict }

interface ContentOutcome {
  readonly pieces?: readonly Piece[] | null
  readonly by?: MergedText['by']
  readonly mayRepeatNames?: boolean
  readonly problem?: ConflictKind
}

export const firstFile = (aspect: FileVersions) => firstValue(aspect) as PlacedFile

const isSymlink = (file: PlacedFile | null) => file?.entry.type === 'symlink'

export async function mergeFile(context: TreeContext, versions: FileVersions): Promise<FileOutcome> {
  const standing = narrow(versions, fileKey)
  if (standing.agreed) return { file: firstValue(standing) }

  const kept = { ...standing, sides: standing.sides.filter((side) => valueAt(standing, side)) }
  const location = narrow(kept, (file) => file?.path)
  const body = narrow(kept, (file) => file && file.entry.type + file.entry.hash)
  const mixed = new Set(sideValues(body).map(isSymlink)).size > 1
  const mode = mixed ? body : narrow(body, (file) => file?.entry.type)
  const content = mixed ? body : narrow(body, (file) => file?.entry.hash)
  const { path } = firstFile(location)
  const {
    pieces = null,
    by,
    mayRepeatNames,
    problem,
  }: ContentOutcome = mixed ? { problem: 'type' } : await mergeBytes(context, path, content)

  const deleted = kept.sides.length < standing.sides.length
  const kind = deleted
    ? deletionKind(kept)
    : !location.agreed
      ? 'rename-rename'
      : (problem ?? (mode.agreed ? null : 'mode'))
  if (kind) {
    const parts = { standing, location, mode, content, pieces }
    const disputed = deleted
      ? [standing]
      : [location, mode, ...(problem ? [content] : [])].filter(({ agreed }) => !agreed)
    return { dispute: { ...parts, conflict: describeConflict(context, kind, parts, disputed) } }
  }
  const { type } = firstFile(mode).entry
  const entry = pieces
    ? storeFile(context.objects, fromRawText(pieces.join('')), type)
    : { ...firstFile(content).entry, type }
  return { file: { path, entry }, by, mayRepeatNames: mayRepeatNames ? content : undefined }
}

function deletionKind(kept: FileVersions): ConflictKind {
  const oldPaths = new Set(kept.values.slice(kept.baseOf.length).map((file) => file?.path))
  return sideValues(kept).every((file) => oldPaths.has(file?.path)) ? 'edit-delete' : 'rename-delete'
}

async function mergeBytes(
  { objects, signal }: TreeContext,
  path: string,
  content: FileProperty,
): Promise<ContentOutcome> {
  if (content.agreed) return {}
  if (isSymlink(firstValue(content))) return { problem: 'symlink' }
  const files = mapInPlay(content, (file) => file?.entry ?? null, null)
  if (files.values.some((entry) => entry && (entry.leftOut || entry.size > MAX_TEXT_BYTES)))
    return { problem: 'too-large' }

  const json = sideValues(content).some((file) => file && isJsonPath(file.path))
  const code = languageOf(path) !== undefined
  const text = await runMergeJob(
    objects,
    files.values,
    'mergeContent',
    { files, json, code },
    { signal },
  ).catch((thrown) => {
    throw aboutFile(path, thrown)
  })
  if (!text) return { problem: 'binary' }
  return text.pieces.some(isHunk) ? { ...text, problem: wasAddedTwice(files) ? 'add-add' : 'content' } : text
}

export function describeConflict(
  { sideIds }: TreeContext,
  kind: ConflictKind,
  { standing, location, content, pieces }: Omit<FileConflict, 'conflict'>,
  disputed: readonly FileVersions[],
): Conflict {
  const hunks = pieces?.filter(isHunk) ?? []
  const involved = new Set([
    ...hunks.flatMap((hunk) => hunk.sides.map(({ side }) => side)),
    ...disputed.flatMap((aspect) => (aspect === content && hunks.length > 0 ? [] : aspect.sides)),
  ])
  const base = valueAt(standing, anchorOf(hunks.length > 0 ? content : standing))
  const [firstPath] = sideValues(location)
    .map((file) => file?.path)
    .sort()
  const path = (location.agreed ? firstPath : (base?.path ?? firstPath)) as string
  const sides = sideIds.map((side, index) => {
    const file = valueAt(standing, index)
    return { side, path: file?.path ?? path, entry: file?.entry ?? null, involved: involved.has(index) }
  })
  const shown = pieces && hunks.length > 0 ? pieces : null
  const utf8 = shown?.flatMap(textsOf).every((raw) => isUtf8(fromRawText(raw))) ?? true
  const segments = shown?.map((piece) => toSegment(piece, sideIds, readableText)) ?? null
  const bases = basesOf(standing).map((index) => valueAt(standing, index))
  return withFingerprint({ path, kind, base, sides, segments, utf8 }, bases)
}

const textsOf = (piece: Piece) =>
  isHunk(piece) ? [piece.base, ...piece.sides.map(({ text }) => text)] : [piece]

export function toSegment(piece: Piece, sideIds: readonly string[], decode = (raw: string) => raw): Segment {
  if (!isHunk(piece)) return { kind: 'clean', text: decode(piece) }
  const sides = piece.sides.map(({ side, text }) => ({ side: sideIds[side] as string, text: decode(text) }))
  return { kind: 'conflict', base: decode(piece.base), sides }
}

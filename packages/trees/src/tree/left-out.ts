import type { Stats } from 'node:fs'
import type { Hash, ObjectReader } from '@anabranch/core'
import { type FileEntry, isLeftOut } from './listing.ts'
import { ancestorsOf } from './paths.ts'
import { entryAt, type FileChange } from './read.ts'

// A path that cannot be recorded still has an entry in its tree, or it would look deleted or unchanged.
// The entry's object is a note. It is diffed, merged, collected and archived like a file, and never written out.

const REASONS = {
  'file-too-large': 'it is too large',
  'project-too-large': 'it takes the project past its limit',
  'unreadable-file': 'it could not be read',
  'special-file': 'it is a socket, pipe or device',
  'unsupported-name': 'its name is not valid UTF-8',
}

export interface LeftOutNote {
  readonly reason: keyof typeof REASONS
  /** A file's size and time, which stand in for its content. */
  readonly stamp: string
  /** It was found in the user's folder, and not made in a branch. */
  readonly inProject: boolean
}

export const sizeAndTime = ({ size, mtimeMs }: Stats) => `${size} ${mtimeMs}`

/** A copy keeps a file's time only to about a microsecond. */
export function isSameStamp(a: string, b: string): boolean {
  const [[sizeA, timeA], [sizeB, timeB]] = [a.split(' '), b.split(' ')]
  return a === b || (sizeA === sizeB && Math.abs(Number(timeA) - Number(timeB)) < 0.5)
}

export function readNote(objects: ObjectReader, { hash }: FileEntry): LeftOutNote {
  const [reason, origin, stamp = ''] = Buffer.from(objects.read(hash)).toString().split('\n').slice(1)
  return { reason: reason as LeftOutNote['reason'], stamp, inProject: origin === 'project' }
}

/** False for another version of a left-out file. */
export function standsFor(objects: ObjectReader, entry: FileEntry, stats: Stats): boolean {
  const { stamp } = readNote(objects, entry)
  return stamp === '' || isSameStamp(stamp, sizeAndTime(stats))
}

export function writeNote(
  write: (bytes: Uint8Array) => Hash,
  { reason, stamp, inProject }: LeftOutNote,
): FileEntry {
  const lines = ['This path was not recorded.', reason, inProject ? 'project' : 'branch', stamp, '']
  const bytes = Buffer.from(lines.join('\n'))
  return { type: 'file', hash: write(bytes), size: bytes.length, leftOut: true }
}

/** Completes "It was not recorded, since". */
export function whyLeftOut(objects: ObjectReader, entry: FileEntry): string {
  const { reason } = readNote(objects, entry)
  return Object.hasOwn(REASONS, reason) ? REASONS[reason] : 'it could not be stored'
}

/** The entry of a change that makes its content unknown, if any. */
export const leftOutOf = ({ before, after }: Pick<FileChange, 'before' | 'after'>) =>
  [after, before].find(isLeftOut)

export const isInLeftOutFolder = (objects: ObjectReader, tree: Hash, path: string) =>
  ancestorsOf(path).some((folder) => isLeftOut(entryAt(objects, tree, folder)))

/** Nothing is known of the files in a folder that was left out, so they are not deleted. */
export function withoutUnknown(changes: FileChange[]): FileChange[] {
  const leftOut = new Set(changes.filter(leftOutOf).map(({ path }) => path))
  if (leftOut.size === 0) return changes
  return changes.filter(
    ({ path, after }) => after || !ancestorsOf(path).some((folder) => leftOut.has(folder)),
  )
}

import type { DiffHunk, ObjectStore } from '@anabranch/core'
import { type FileEntry, fromRawText, splitLines, storeFile, toRawText } from '@anabranch/trees'

/** A hunk without lines on one side names the line before it. */
const startOf = (start: number, lines: number) => (lines === 0 ? start : start - 1)

/** A file's earlier version with only these hunks of its diff, which are in order. */
export function takeHunks(
  objects: ObjectStore,
  before: FileEntry,
  after: FileEntry,
  hunks: readonly Omit<DiffHunk, 'lines'>[],
): FileEntry {
  const linesOf = ({ hash }: FileEntry) => splitLines(toRawText(objects.read(hash)))
  const [old, now] = [linesOf(before), linesOf(after)]
  let [text, done] = ['', 0]
  for (const { oldStart, oldLines, newStart, newLines } of hunks) {
    const [from, to] = [startOf(oldStart, oldLines), startOf(newStart, newLines)]
    text += old.slice(done, from).join('') + now.slice(to, to + newLines).join('')
    done = from + oldLines
  }
  return storeFile(objects, fromRawText(text + old.slice(done).join('')), after.type)
}

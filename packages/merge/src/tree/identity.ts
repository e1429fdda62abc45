import type { Hash } from '@anabranch/core'
import { changedFiles, type FileChange, type FileEntry, findRenames, sameEntry } from '@anabranch/workspace'
import { anchorOf, baseBetween, mapVersions, valueAt } from '../versions.ts'
import type { FileVersions, TreeContext } from './context.ts'
import { foldersOf } from './slot.ts'

/** For each path on which the trees differ, every version's entry. */
export type ChangeTable = ReadonlyMap<string, readonly (FileEntry | null)[]>

export async function tabulateChanges({ objects, trees, signal }: TreeContext): Promise<ChangeTable> {
  const anchor = valueAt(trees, anchorOf(trees))
  const known = new Map<Hash, FileChange[]>()
  const table = new Map<string, (FileEntry | null)[]>()
  for (const [index, tree] of trees.values.entries()) {
    signal?.throwIfAborted()
    const changes = known.get(tree) ?? (await changedFiles(objects, anchor, tree))
    known.set(tree, changes)
    for (const { path, before, after } of changes) {
      const row = table.get(path) ?? trees.values.map(() => before)
      row[index] = after
      table.set(path, row)
    }
  }
  return new Map([...table].sort(([a], [b]) => (a < b ? -1 : 1)))
}

/**
 * Joins the paths that renames link into one file. Where a version has two of those paths, as when two files
 * moved to one name, they stay apart, and merging each path on its own reports the collision.
 */
export async function identifyFiles(context: TreeContext, table: ChangeTable): Promise<FileVersions[]> {
  const linked = await linkRenamedPaths(context, table)
  const versionsAt = (paths: readonly string[]) =>
    mapVersions(context.trees, (_, index) =>
      paths.flatMap((path) => {
        const entry = table.get(path)?.[index]
        return entry ? [{ path, entry }] : []
      }),
    )
  return [...new Set([...table.keys()].map((path) => linked.get(path) ?? [path]))].flatMap((paths) => {
    const joined = versionsAt(paths)
    const apart = joined.values.some((files) => files.length > 1)
      ? paths.map((path) => versionsAt([path]))
      : [joined]
    return apart.map((versions) => mapVersions(versions, ([file]) => file ?? null))
  })
}

async function linkRenamedPaths({ objects, trees, signal }: TreeContext, table: ChangeTable) {
  const linked = new Map<string, string[]>()
  // Where a file meets a directory, one that loses its place needs to know where it came from.
  const mayClash = [...table.keys()].some((path) => foldersOf(path).some((folder) => table.has(folder)))
  for (const side of trees.sides) {
    const others = trees.sides.filter((other) => other !== side)
    for (const base of new Set(others.map((other) => baseBetween(trees, side, other)))) {
      const changes: FileChange[] = []
      let matters = mayClash
      for (const [path, row] of table) {
        const [before = null, after = null] = [row[base], row[side]]
        if (!before === !after) continue
        changes.push({ path, before, after })
        // A moved file that no other side touched merges just as well as a removal and an addition.
        matters ||= !after && others.some((other) => !sameEntry(row[other], before))
      }
      for (const { from, to } of matters ? await findRenames(objects, changes, { signal }) : []) {
        const paths = [...new Set([...(linked.get(from) ?? [from]), ...(linked.get(to) ?? [to])])].sort()
        for (const path of paths) linked.set(path, paths)
      }
    }
  }
  return linked
}

import { pace } from '@anabranch/concurrency'
import { ancestorsOf, type ChangeTable, type FileChange, findRenames, sameEntry } from '@anabranch/trees'
import { baseBetween, mapVersions } from '../terms/versions.ts'
import type { FileVersions, TreeContext } from './context.ts'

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
  const found: FileVersions[] = []
  for (const path of table.keys()) {
    const paths = linked.get(path) ?? [path]
    if (path !== paths[0]) continue
    const joined = versionsAt(paths)
    const collides = joined.values.some((files) => files.length > 1)
    for (const versions of collides ? paths.map((one) => versionsAt([one])) : [joined]) {
      found.push(mapVersions(versions, ([file]) => file ?? null))
    }
    await pace()
  }
  return found
}

async function linkRenamedPaths({ objects, trees, areSeparate, signal }: TreeContext, table: ChangeTable) {
  const linked = new Map<string, string[]>()
  // In a clash of file and directory, the loser may move back to its old path, so its rename must be known.
  const mayClash = [...table.keys()].some((path) => ancestorsOf(path).some((folder) => table.has(folder)))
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
        if (await areSeparate?.(from, to)) continue
        const paths = [...new Set([...(linked.get(from) ?? [from]), ...(linked.get(to) ?? [to])])].sort()
        for (const path of paths) linked.set(path, paths)
      }
    }
  }
  return linked
}

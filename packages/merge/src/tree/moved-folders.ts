import {
  ancestorsOf,
  type ChangeTable,
  entryAt,
  type FileChange,
  findRenames,
  isFileIn,
} from '@anabranch/trees'
import type { MergeWarning } from '../terms/types.ts'
import { baseBetween, valueAt } from '../terms/versions.ts'
import type { TreeContext } from './context.ts'
import { type Slot, settledFile } from './slot.ts'

/** What one side did to folders, against one base. */
interface FolderChanges {
  readonly removed: ReadonlySet<string>
  /** The prefix that a removed folder's files now have, if it clearly moved as a whole. */
  destinationOf(folder: string): Promise<string | undefined>
}

/**
 * Finds new files in a folder that another side moved or removed. With `follow`, one goes along where there is
 * no doubt about the place. Either way it gets a warning.
 */
export async function followMovedFolders(
  context: TreeContext,
  table: ChangeTable,
  slots: readonly Slot[],
  follow: boolean,
): Promise<MergeWarning[]> {
  const { objects, trees, sideIds } = context
  const known = new Map<string, FolderChanges>()
  const changesBy = (side: number, base: number) => {
    const changes = known.get(`${side} ${base}`) ?? findFolderChanges(context, table, side, base)
    known.set(`${side} ${base}`, changes)
    return changes
  }
  const claimed: string[] = []
  const isFree = (path: string) =>
    !claimed.some((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`)) &&
    trees.values.every(
      (tree) =>
        entryAt(objects, tree, path) === null &&
        !ancestorsOf(path).some((folder) => isFileIn(objects, tree, folder)),
    )

  const warnings: MergeWarning[] = []
  for (const slot of slots) {
    const file = settledFile(slot)
    const row = (file && table.get(file.path)) || []
    if (!file || row.slice(sideIds.length).every(Boolean)) continue
    const { path } = file
    const removals = trees.sides
      .filter((side) => row[side])
      .flatMap((side) =>
        trees.sides.flatMap((by) => {
          const base = baseBetween(trees, side, by)
          if (row[by] || row[base]) return []
          const changes = changesBy(by, base)
          const folder = ancestorsOf(path).find((ancestor) => changes.removed.has(ancestor))
          return folder === undefined
            ? []
            : [{ side: sideIds[side] as string, by: sideIds[by] as string, folder, changes }]
        }),
      )
    if (!removals[0]) continue
    const { side, by } = removals[0]

    const places = new Set<string | undefined>()
    for (const { folder, changes } of follow ? removals : []) {
      const prefix = await changes.destinationOf(folder)
      places.add(prefix === undefined ? undefined : prefix + path.slice(folder.length + 1))
    }
    const [to] = places
    // What a link points to depends on where it is.
    if (places.size === 1 && to !== undefined && file.entry.type !== 'symlink' && isFree(to)) {
      claimed.push(to)
      slot.outcome = { ...slot.outcome, file: { ...file, path: to } }
      warnings.push({ kind: 'followed-folder', path: to, from: path, side, by })
    } else warnings.push({ kind: 'left-behind', path, side, by })
  }
  return warnings
}

function findFolderChanges(
  { objects, trees, signal }: TreeContext,
  table: ChangeTable,
  side: number,
  base: number,
): FolderChanges {
  const emptied = new Set<string>()
  const filled = new Set<string>()
  const changes: FileChange[] = []
  for (const [path, row] of table) {
    const [before = null, after = null] = [row[base], row[side]]
    if (before || after) for (const folder of ancestorsOf(path)) (after ? filled : emptied).add(folder)
    if (!before !== !after) changes.push({ path, before, after })
  }
  const isGone = (folder: string) =>
    !filled.has(folder) && entryAt(objects, valueAt(trees, side), folder) === null
  let renames: ReturnType<typeof findRenames> | undefined

  return {
    removed: new Set([...emptied].filter(isGone)),
    async destinationOf(folder) {
      renames ??= findRenames(objects, changes, { signal })
      const isInside = (path: string) => path.startsWith(`${folder}/`)
      const prefixes = (await renames).flatMap(({ from, to }) => {
        const rest = from.slice(folder.length)
        return isInside(from) && `/${to}`.endsWith(rest) ? [to.slice(0, to.length - rest.length + 1)] : []
      })
      // Empty files, such as `__init__.py`, are too alike to be followed.
      const files = changes.filter(({ path, before }) => before?.size && isInside(path))
      return new Set(prefixes).size === 1 && prefixes.length > files.length / 2 ? prefixes[0] : undefined
    },
  }
}

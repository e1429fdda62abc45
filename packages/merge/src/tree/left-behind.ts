import { ancestorsOf, type ChangeTable, entryAt, type FileEntry } from '@anabranch/trees'
import type { MergeWarning } from '../terms/types.ts'
import { baseBetween, valueAt } from '../terms/versions.ts'
import type { TreeContext } from './context.ts'
import { type Slot, settledFile } from './slot.ts'

/** New files in a folder that another side moved or removed. They stay where they are: to move them would be a guess. */
export function filesLeftBehind(
  context: TreeContext,
  table: ChangeTable,
  slots: readonly Slot[],
): MergeWarning[] {
  const { trees, sideIds } = context
  const removedFolders = new Map<string, Set<string>>()
  const removedBy = (side: number, base: number) => {
    const key = `${side} ${base}`
    const folders = removedFolders.get(key) ?? findRemovedFolders(context, table, side, base)
    removedFolders.set(key, folders)
    return folders
  }
  return slots.flatMap((slot) => {
    const path = settledFile(slot)?.path
    const row: readonly (FileEntry | null)[] = (path && table.get(path)) || []
    if (!path || row.slice(sideIds.length).every(Boolean)) return []
    for (const side of trees.sides.filter((index) => row[index])) {
      const by = trees.sides.find((other) => {
        const base = baseBetween(trees, side, other)
        return (
          !row[other] && !row[base] && ancestorsOf(path).some((folder) => removedBy(other, base).has(folder))
        )
      })
      if (by !== undefined)
        return [{ kind: 'left-behind', path, side: sideIds[side] as string, by: sideIds[by] as string }]
    }
    return []
  })
}

function findRemovedFolders({ objects, trees }: TreeContext, table: ChangeTable, side: number, base: number) {
  const removed = new Set<string>()
  const filled = new Set<string>()
  for (const [path, row] of table) {
    if (row[side] || row[base])
      for (const folder of ancestorsOf(path)) (row[side] ? filled : removed).add(folder)
  }
  const isGone = (folder: string) =>
    !filled.has(folder) && entryAt(objects, valueAt(trees, side), folder) === null
  return new Set([...removed].filter(isGone))
}

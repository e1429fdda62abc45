import type { BranchId, ChangedFile } from '@anabranch/core'
import type { ChangesByBranch } from './changes.ts'

export interface FileCell {
  file: ChangedFile
  /** An earlier column that has the very same version. */
  sameAs: BranchId | undefined
}

export interface FileRow {
  path: string
  /** Only the branches that changed it. */
  cells: ReadonlyMap<BranchId, FileCell>
  /** Branches changed it in different ways. */
  overlap: boolean
}

const versionOf = ({ path, after }: ChangedFile) =>
  after ? `${after.type} ${after.hash} ${path}` : 'deleted'

/** One row per file of the fork point, or new file, that any branch changed. Overlaps come first. */
export function fileRows(order: readonly BranchId[], changes: ChangesByBranch): FileRow[] {
  const rows = new Map<string, Map<BranchId, FileCell>>()
  for (const branch of order) {
    for (const file of changes.get(branch)?.files ?? []) {
      // A renamed file stays on the row of its old name, where another branch may have edited it.
      const path = file.renamedFrom ?? file.path
      const cells = rows.get(path) ?? new Map<BranchId, FileCell>()
      const [sameAs] = [...cells].find(([, cell]) => versionOf(cell.file) === versionOf(file)) ?? []
      rows.set(path, cells.set(branch, { file, sameAs }))
    }
  }
  return [...rows]
    .map(([path, cells]) => ({
      path,
      cells,
      overlap: [...cells.values()].filter((cell) => !cell.sameAs).length > 1,
    }))
    .sort((a, b) => Number(b.overlap) - Number(a.overlap) || (a.path < b.path ? -1 : 1))
}

/** Ticked rows, by branch. */
export type Picks = Readonly<Record<BranchId, readonly string[]>>

/** What a merge must take for the ticks that still hold: a rename needs both of its paths. */
export function pickedPaths(rows: readonly FileRow[], picks: Picks): Map<BranchId, string[]> {
  const picked = new Map<BranchId, string[]>()
  for (const { path, cells } of rows) {
    for (const [branch, { file }] of cells) {
      if (!picks[branch]?.includes(path)) continue
      picked.set(branch, [...(picked.get(branch) ?? []), ...new Set([path, file.path])])
    }
  }
  return picked
}

import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import { AnabranchError, type Hash } from '@anabranch/core'
import { headOf, type Records } from '@anabranch/graph'
import { mergeTrees } from '@anabranch/merge'
import type { OperationRecord } from '@anabranch/store'
import { changedFiles } from '@anabranch/trees'
import type { ManualEdit } from '../edits/edit-step.ts'
import type { EditorDeps } from './editor.ts'
import type { Opened } from './opened.ts'

// While `rm -rf` works through an opened folder, it looks like a person who deletes files. So deletions are
// recorded as they come, and taken back if the whole folder follows them.

/** Deletions that lie further apart are no part of one removal. */
export const LONGEST_GAP_MS = 120_000

/** The deletions to remember once the folder has gone from `known` to `tree`. Any other edit shows that they were meant. */
export async function deletionsAfter(records: Records, { known, deletions }: Opened, tree: Hash) {
  const changes = await changedFiles(records.store.objects, known, tree)
  if (changes.some(({ after }) => after)) return undefined
  const at = Date.now()
  if (deletions && at - deletions.at <= LONGEST_GAP_MS) return { ...deletions, at }
  return { from: deletions?.from ?? known, operations: [], at }
}

/** When a folder was emptied or removed, which may have been while no server ran. */
function lastChangeOf(folder: string): number {
  return statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? lastChangeOf(dirname(folder))
}

/** For a branch that has gone on since the deletion, whose head cannot be moved back. */
function restoreFiles(deps: EditorDeps, { moves: [move] }: OperationRecord) {
  const { objects, steps, branches } = deps.store
  if (!move?.from.head || !move.to.head || !branches.find(move.branch)) return undefined
  const [before, after] = [steps.get(move.from.head), steps.get(move.to.head)]
  return deps.scheduler.withLock(move.branch, async () => {
    const head = headOf(deps, move.branch)
    const sides = [
      { id: 'branch', tree: head.tree },
      { id: 'before', tree: before.tree },
    ] as const
    const { draft: tree } = await mergeTrees(objects, after.tree, sides, { prefer: 'branch' })
    if (tree === head.tree) return
    const edit: ManualEdit = {
      files: { tree, layers: head.layers },
      name: (what) => `Restored ${what}`,
      lead: 'The user did not mean to delete these files, and they are back:',
    }
    // It takes an edit back, and so is none to undo.
    await deps.edits.appendEdit(move.branch, edit, () => {})
  })
}

/** Takes back the deletions that were the start of the folder's removal. Those that were applied stay. */
export async function takeBackDeletions(deps: EditorDeps, { folder, deletions }: Opened) {
  if (!deletions || lastChangeOf(folder) - deletions.at > LONGEST_GAP_MS) return
  const { operations } = deps.store
  for (const id of deletions.operations.toReversed()) {
    const operation = operations.find(id)
    if (!operation || operation.undone) continue
    const later = operations.stack({ run: operation.run }, false).filter((other) => other.id > id)
    const isOfBranch = ({ data }: OperationRecord) =>
      (data as { branch?: string }).branch === operation.moves[0]?.branch
    if (later.some((other) => other.kind === 'apply' && isOfBranch(other))) return
    try {
      await deps.operations.undoOperation({ operation: id })
    } catch (error) {
      if (!(error instanceof AnabranchError) || error.code !== 'moved-since') throw error
      await restoreFiles(deps, operation)
    }
  }
}

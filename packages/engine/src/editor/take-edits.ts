import { existsSync } from 'node:fs'
import { type BranchRecord, type Hash, headline, type Notice, type StepRecord } from '@anabranch/core'
import { headOf, scopeOf } from '@anabranch/graph'
import { mergeTrees } from '@anabranch/merge'
import type { Move } from '@anabranch/store'
import { looksEmptied } from '@anabranch/workspace'
import type { EditorDeps } from './editor.ts'
import { type Opened, saveOpened } from './opened.ts'
import { deletionsAfter } from './removal.ts'

interface Reading {
  tree: Hash
  notices: Notice[]
  scratch: string[]
}

const WORDS = {
  name: (what: string) => `You edited ${what}`,
  lead: 'The user changed these files in their editor. Keep their changes:',
}

/** Null if the folder has been removed or emptied. */
export async function readFolder(
  deps: EditorDeps,
  branch: BranchRecord,
  { folder, known, deletions }: Opened,
): Promise<Reading | null> {
  const whole = deletions?.from ?? known
  if (!existsSync(folder) || looksEmptied(deps.store.objects, whole, folder)) return null
  return deps.workspace.folders.read(scopeOf(deps, branch), folder, known, whole)
}

/**
 * Records what changed in a folder, merged with what the branch has done meanwhile. Where the two
 * conflict, neither wins: the folder's files go on a fork, which then takes its later edits too.
 */
export function takeEdits(deps: EditorDeps, opened: Opened, { tree, notices }: Reading): Promise<Notice[]> {
  const { store } = deps
  const { folder, branch: id, known } = opened
  if (tree === known) return Promise.resolve(notices)
  return deps.scheduler.withLock(id, async () => {
    const branch = store.branches.get(id)
    const head = headOf(deps, id)
    const merge = await mergeTrees(store.objects, known, [
      { id: 'branch', tree: head.tree },
      { id: 'folder', tree },
    ])
    const deletions = await deletionsAfter(deps, opened, tree)
    const next = { ...opened, known: tree, deletions }

    function remember(step: StepRecord, kind: 'edit' | 'fork', move: Move, change: Partial<Opened>) {
      const label = `${headline(step.name.replace('You edited', 'Edited'), 60)} in ${kind === 'fork' ? 'a fork of ' : ''}${headline(branch.label, 40)}`
      const { id } = store.operations.add({
        run: step.run,
        kind,
        label,
        before: step.parent,
        moves: [move],
      })
      const undoable = deletions && { ...deletions, operations: [...deletions.operations, id] }
      saveOpened(deps, folder, { ...next, ...change, deletions: undoable })
    }

    if (merge.tree === head.tree) saveOpened(deps, folder, next)
    else if (merge.tree !== null) {
      const edit = { ...WORDS, files: { tree: merge.tree, layers: head.layers }, notices }
      await deps.edits.appendEdit(id, edit, (step, move) => {
        remember(step, 'edit', move, step.tree === tree ? { shown: step.id } : {})
      })
    } else {
      const from = store.steps.find(opened.shown) ?? head
      const paths = merge.conflicts
        .slice(0, 5)
        .map(({ path }) => path)
        .join(', ')
      const message = `Your edits conflict with what branch ${branch.number} did meanwhile (${paths}), so they are on a fork, which the folder now belongs to. Merge the fork to bring them together.`
      const all = [{ code: 'edits-conflict', message }, ...notices]
      const edit = { ...WORDS, files: { tree, layers: from.layers }, notices: all }
      await deps.edits.forkForEdit(from, branch, edit, (step) => {
        const move = { branch: step.branch, from: { hidden: true }, to: { hidden: false } }
        remember(step, 'fork', move, { branch: step.branch, shown: step.id })
      })
      return all
    }
    return notices
  })
}

import { existsSync } from 'node:fs'
import type { Hash, Notice } from '@anabranch/core'
import { mergeTrees } from '@anabranch/merge'
import { scopeOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { appendEdit, forkForEdit, headOf } from './edit-step.ts'
import { type Opened, saveOpened } from './opened.ts'

interface Reading {
  tree: Hash
  notices: Notice[]
}

const WORDS = {
  name: (what: string) => `You edited ${what}`,
  lead: 'The user changed these files in their editor. Keep their changes:',
}

/** Null, and the folder is forgotten, once it or its branch has been deleted. */
export async function readFolder(
  engine: Engine,
  { folder, branch: id, known }: Opened,
): Promise<Reading | null> {
  const branch = engine.store.branches.find(id)
  if (branch && existsSync(folder))
    return engine.workspace.folders.read(scopeOf(engine, branch), folder, known)
  saveOpened(engine, folder, null)
  return null
}

/**
 * Records what changed in a folder, merged with what the branch has done meanwhile. Where the two
 * conflict, neither wins: the folder's files go on a fork, which then takes its later edits too.
 */
export function takeEdits(engine: Engine, opened: Opened, { tree, notices }: Reading): Promise<Notice[]> {
  const { store } = engine
  const { folder, branch: id, known } = opened
  if (tree === known) return Promise.resolve(notices)
  return engine.loops.atRest(id, async () => {
    const head = headOf(engine, id)
    const merge = await mergeTrees(store.objects, known, [
      { id: 'branch', tree: head.tree },
      { id: 'folder', tree },
    ])
    const remember = (change: Partial<Opened> = {}) =>
      saveOpened(engine, folder, { ...opened, known: tree, ...change })
    if (merge.tree === head.tree) remember()
    else if (merge.tree !== null) {
      const edit = { ...WORDS, files: { tree: merge.tree, layers: head.layers }, notices }
      await appendEdit(engine, id, edit, (step) => remember(step.tree === tree ? { shown: step.id } : {}))
    } else {
      const branch = store.branches.get(id)
      const from = store.steps.find(opened.shown) ?? head
      const paths = merge.conflicts
        .slice(0, 5)
        .map(({ path }) => path)
        .join(', ')
      const message = `Your edits conflict with what branch ${branch.number} did meanwhile (${paths}), so they are on a fork, which the folder now belongs to. Merge the fork to bring them together.`
      const all = [{ code: 'edits-conflict', message }, ...notices]
      const edit = { ...WORDS, files: { tree, layers: from.layers }, notices: all }
      await forkForEdit(engine, from, branch, edit, (step) =>
        remember({ branch: step.branch, shown: step.id }),
      )
      return all
    }
    return notices
  })
}

import {
  AnabranchError,
  type ChangedFile,
  type DiffHunk,
  type DropHunk,
  headline,
  type ObjectStore,
  type StepRecord,
} from '@anabranch/core'
import { checkHasFiles, headOf, resolveBranch } from '@anabranch/graph'
import { mergeTrees } from '@anabranch/merge'
import { editTree } from '@anabranch/trees'
import { describeTrees, resolveEnds } from '../inspect/changes.ts'
import { takeHunks } from '../inspect/take-hunks.ts'
import { appendEdit, checkChanged } from './edit-step.ts'
import type { EditsDeps } from './edits.ts'

/** The file's later version with the hunk's old lines back. Adding or deleting a file is one hunk. */
function withoutHunk(objects: ObjectStore, { before, after, hunks }: ChangedFile, hunk: DiffHunk) {
  const others = hunks?.filter((other) => other !== hunk) ?? []
  return before && after ? takeHunks(objects, before, after, others) : before
}

/** Merges the reverse of one hunk into a branch's head, so what the branch has changed elsewhere since stays. */
export async function dropHunk(deps: EditsDeps, given: string, request: DropHunk): Promise<StepRecord> {
  const { objects, operations } = deps.store
  const branch = resolveBranch(deps, given)
  const { fromTree, toTree } = resolveEnds(deps, request.step, request.against)
  const { files } = await describeTrees(objects, fromTree, toTree, request.path)
  const file = files.find(({ path }) => path === request.path)
  const hunk = file?.hunks?.[request.hunk]
  if (!file || !hunk) {
    throw new AnabranchError('unknown-hunk', `That diff has no such hunk in "${headline(request.path)}".`, {
      hint: "Count the file's hunks from 0.",
      kind: 'not-found',
    })
  }

  return deps.scheduler.withLock(branch.id, async () => {
    const head = headOf(deps, branch.id)
    checkHasFiles(head)
    const { tree } = await mergeTrees(objects, toTree, [
      { id: 'branch', tree: head.tree },
      { id: 'dropped', tree: editTree(objects, toTree, [[file.path, withoutHunk(objects, file, hunk)]]) },
    ])
    if (!tree) {
      throw new AnabranchError('hunk-changed', `Those lines of ${file.path} have changed again since.`, {
        hint: "Drop the hunk from the diff of the branch's latest step.",
        kind: 'conflict',
      })
    }
    const next = { tree, layers: head.layers }
    checkChanged(head, next, 'The branch no longer has this hunk.', 'Nothing was recorded.')
    const edit = {
      files: next,
      name: (what: string) => `You dropped a hunk of ${what}`,
      lead: 'The user took back one change. Do not make it again:',
    }
    return appendEdit(deps, branch.id, edit, (_step, move) => {
      const label = `Dropped a hunk of ${headline(file.path, 60)} in ${headline(branch.label, 40)}`
      operations.add({ run: branch.run, kind: 'edit', label, before: head.id, moves: [move] })
    })
  })
}

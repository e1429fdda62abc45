import { type StepDraft, textBlock } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  counted,
  type Files,
  headline,
  isActive,
  type Notice,
  type StepRecord,
} from '@anabranch/core'
import { countBranchChanges, headOf, type Records } from '@anabranch/graph'
import type { Move } from '@anabranch/store'
import { changedFiles, countChanges, readablePatch } from '@anabranch/trees'
import type { EditsDeps } from './edits.ts'

/** A longer patch would cost more context than reading the files again. */
const LONGEST_TOLD_PATCH = 12_000
const MOST_TOLD_PATHS = 200

export interface ManualEdit {
  files: Files
  /** By default, the tracked files that differ. */
  paths?: readonly { path: string; removed: boolean }[]
  /** Given the changed file's path, or how many there are. */
  name(what: string): string
  /** The first line of what the agent is told. */
  lead: string
  notices?: readonly Notice[]
}

export function checkChanged(before: Files, after: Files, message: string, hint: string) {
  if (after.tree === before.tree && after.layers === before.layers)
    throw new AnabranchError('nothing-changed', message, { hint })
}

/** The note is masked as the output of `branch` is. */
export async function draftEdit(
  deps: EditsDeps,
  from: StepRecord,
  edit: ManualEdit,
  branch = deps.store.branches.find(from.branch),
) {
  const { objects } = deps.store
  const { files, notices = [] } = edit
  const changed = await changedFiles(objects, from.tree, files.tree)
  const paths = edit.paths ?? changed.map(({ path, after }) => ({ path, removed: after === null }))
  const patch = await readablePatch(objects, from.tree, files.tree)
  const lines = [
    edit.lead,
    ...paths.slice(0, MOST_TOLD_PATHS).map(({ path, removed }) => `- ${path}${removed ? ' (removed)' : ''}`),
    ...(paths.length > MOST_TOLD_PATHS ? [`- and ${paths.length - MOST_TOLD_PATHS} more`] : []),
    ...(patch.length > 0 && patch.length <= LONGEST_TOLD_PATCH
      ? ['', Buffer.from(patch).toString().trimEnd()]
      : []),
  ]
  const owner = branch ?? { run: from.run, options: {} }
  const note = await deps.commands.maskNote(owner, lines.join('\n'), [from, files])
  const changes = await countChanges(objects, from.tree, files.tree)
  const what = paths.length === 1 ? (paths[0]?.path ?? '') : counted(paths.length, 'file')
  const draft: StepDraft = {
    kind: 'edit',
    name: edit.name(what),
    // A file's content must not be able to end the note and pass for the user's words.
    content: {
      blocks: [textBlock(`<edit>\n${note.replaceAll('</edit>', '<\\/edit>')}\n</edit>`)],
    },
    files,
    detail: { origin: 'person', changes, ...(notices.length > 0 && { notices: notices.slice(0, 20) }) },
  }
  return { draft, changes, what }
}

/** Without an operation, the next undo would pass over the edit and take back something older. */
const undoable =
  ({ store }: Records) =>
  (step: StepRecord, move: Move) => {
    const kind = move.from.hidden ? 'fork' : 'edit'
    const label = headline(
      step.name.replace(/^You (.)/, (_, first: string) => first.toUpperCase()),
      80,
    )
    store.operations.add({ run: step.run, kind, label, before: step.parent, moves: [move] })
  }

/** Appends an `edit` step and its undo, or `alongside` in place of that. It starts no turn. Call it within `scheduler.withLock`. */
export async function appendEdit(
  deps: EditsDeps,
  id: BranchId,
  edit: ManualEdit,
  alongside = undoable(deps),
) {
  const { store } = deps
  const { draft } = await draftEdit(deps, headOf(deps, id), edit, store.branches.get(id))
  const changes = await countBranchChanges(deps, store.branches.get(id), edit.files.tree)
  return store.transaction(() => {
    const { step, move } = deps.fileSteps.appendFileStep(id, { draft, changes })
    alongside(step, move)
    return step
  })
}

/** Records an `edit` step on a new fork that has no turn to take. */
export async function forkForEdit(
  deps: EditsDeps,
  from: StepRecord,
  parent: BranchRecord | undefined,
  edit: ManualEdit,
  alongside = undoable(deps),
) {
  const { store } = deps
  const { draft, changes } = await draftEdit(deps, from, edit, parent)
  const fork = { draft, changes, parent, label: headline(draft.name, 40), summary: draft.name }
  return store.transaction(() => {
    const { step, move } = deps.fileSteps.forkWithFileStep(from, fork)
    alongside(step, move)
    return step
  })
}

/** Records files that were made from `from`: on the branch if it rests at that step, and otherwise on a fork. */
export async function appendOrFork(
  deps: EditsDeps,
  from: StepRecord,
  given: BranchRecord | undefined,
  edit: ManualEdit,
): Promise<StepRecord> {
  const branch = given?.hidden ? undefined : given
  if (branch?.head === from.id && !isActive(branch)) {
    const appended = await deps.scheduler.withLock(branch.id, () =>
      headOf(deps, branch.id).id === from.id ? appendEdit(deps, branch.id, edit) : null,
    )
    if (appended) return appended
  }
  return forkForEdit(deps, from, branch, edit)
}

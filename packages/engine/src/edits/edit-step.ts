import {
  type BranchId,
  type BranchRecord,
  counted,
  type Files,
  headline,
  type Notice,
  type StepRecord,
} from '@anabranch/core'
import {
  appendFileStep,
  countBranchChanges,
  forkWithFileStep,
  headOf,
  type Kernel,
  type Records,
  type StepDraft,
} from '@anabranch/graph'
import type { Move } from '@anabranch/store'
import { changedFiles, countChanges } from '@anabranch/trees'
import { noteForAgent } from './edit.ts'

export interface ManualEdit {
  files: Files
  /** Given the changed file's path, or how many there are. */
  name(what: string): string
  /** The first line of what the agent is told. */
  lead: string
  notices?: readonly Notice[]
}

async function draftEdit(
  records: Records,
  from: StepRecord,
  { files, name, lead, notices = [] }: ManualEdit,
) {
  const { objects } = records.store
  const changed = await changedFiles(objects, from.tree, files.tree)
  const edits = changed.map(({ path, after }) => ({ path, removed: after === null }))
  const changes = await countChanges(objects, from.tree, files.tree)
  const draft: StepDraft = {
    kind: 'edit',
    name: name(edits.length === 1 ? (edits[0]?.path ?? '') : counted(edits.length, 'file')),
    content: { blocks: [await noteForAgent(records, from, files, edits, lead)] },
    files,
    detail: { origin: 'person', changes, ...(notices.length > 0 && { notices: notices.slice(0, 20) }) },
  }
  return { draft, changes }
}

/** Appends an `edit` step, and starts no turn. Call it within `scheduler.withLock`. `alongside` shares its transaction. */
export async function appendEdit(
  kernel: Kernel,
  id: BranchId,
  edit: ManualEdit,
  alongside?: (step: StepRecord, move: Move) => void,
) {
  const { store } = kernel
  const { draft } = await draftEdit(kernel, headOf(kernel, id), edit)
  const changes = await countBranchChanges(kernel, store.branches.get(id), edit.files.tree)
  return store.transaction(() => {
    const { step, move } = appendFileStep(kernel, id, { draft, changes })
    alongside?.(step, move)
    return step
  })
}

/** Records an `edit` step on a new fork that has no turn to take. */
export async function forkForEdit(
  kernel: Kernel,
  from: StepRecord,
  parent: BranchRecord | undefined,
  edit: ManualEdit,
  alongside?: (step: StepRecord) => void,
) {
  const { store } = kernel
  const { draft, changes } = await draftEdit(kernel, from, edit)
  const fork = { draft, changes, parent, label: headline(draft.name, 40), summary: draft.name }
  return store.transaction(() => {
    const { step } = forkWithFileStep(kernel, from, fork)
    alongside?.(step)
    return step
  })
}

import {
  type BranchId,
  type BranchRecord,
  counted,
  type Files,
  headline,
  type Notice,
  type StepRecord,
} from '@anabranch/core'
import { changedFiles, countChanges } from '@anabranch/workspace'
import { checkRoom } from '../branches/admit.ts'
import { environmentOf, startingTree } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { noteForAgent } from '../inspect/edit.ts'
import { createEditedFork } from '../inspect/edited-fork.ts'
import { appendStep, type StepDraft } from '../record/append.ts'
import { runOf } from '../record/resolve.ts'

export interface HandEdit {
  files: Files
  /** Given the changed file's path, or how many there are. */
  name(what: string): string
  /** The first line of what the agent is told. */
  lead: string
  notices?: readonly Notice[]
}

export const headOf = ({ store }: Engine, branch: BranchId) =>
  store.steps.get(store.branches.get(branch).head)

async function draftEdit(engine: Engine, from: StepRecord, { files, name, lead, notices = [] }: HandEdit) {
  const { objects } = engine.store
  const changed = await changedFiles(objects, from.tree, files.tree)
  const edits = changed.map(({ path, after }) => ({ path, removed: after === null }))
  const changes = await countChanges(objects, from.tree, files.tree)
  const draft: StepDraft = {
    kind: 'edit',
    name: name(edits.length === 1 ? (edits[0]?.path ?? '') : counted(edits.length, 'file')),
    content: { blocks: [await noteForAgent(engine, from, files, edits, lead)] },
    files,
    detail: { origin: 'person', changes, ...(notices.length > 0 && { notices: notices.slice(0, 20) }) },
  }
  return { draft, changes }
}

/** Appends an `edit` step, and wakes nobody. Call it within `loops.atRest`. `alongside` shares its transaction. */
export async function appendEdit(
  engine: Engine,
  id: BranchId,
  edit: HandEdit,
  alongside?: (step: StepRecord, before: BranchRecord) => void,
) {
  const { store } = engine
  const { draft } = await draftEdit(engine, headOf(engine, id), edit)
  const changes = await countChanges(
    store.objects,
    startingTree(engine, store.branches.get(id)),
    edit.files.tree,
  )
  return store.transaction(() => {
    const before = store.branches.get(id)
    const step = appendStep(engine, id, draft)
    store.branches.update(id, { changes })
    alongside?.(step, before)
    return step
  })
}

/** Records an `edit` step on a new fork that has no turn to take. */
export async function forkForEdit(
  engine: Engine,
  from: StepRecord,
  parent: BranchRecord | undefined,
  edit: HandEdit,
  alongside?: (step: StepRecord) => void,
) {
  const { store } = engine
  const { draft, changes } = await draftEdit(engine, from, edit)
  checkRoom(engine, runOf(engine, from.run), 1)
  const environment = environmentOf(engine, parent)
  const brood = { parent, origin: 'person' as const, settings: from.settings, environment }
  const plan = { instruction: null, label: headline(draft.name, 40) }
  return store.transaction(() => {
    const { id } = createEditedFork(engine, from, brood, plan, draft)
    const result = { verdict: 'done' as const, summary: draft.name, artifacts: [] }
    store.branches.update(id, { status: 'ended', result, changes })
    const step = headOf(engine, id)
    alongside?.(step)
    return step
  })
}

import {
  type BranchId,
  type Hash,
  newStepId,
  type ObjectStore,
  type RunRecord,
  type StepId,
  type StepRecord,
} from '@anabranch/core'
import { type History, mergeSteps, type StepLinks } from '@anabranch/merge'
import type { Engine } from '../engine.ts'
import { historyOfRun } from '../merging/news.ts'
import { runOf } from '../record/resolve.ts'
import { firstSettingsOf } from '../runs/settings.ts'
import { derivedId } from '../transfer/import/derived-id.ts'
import { restingBranch } from '../transfer/import/resting-branch.ts'

// The user's folder is a hidden branch. Its `edit` steps are snapshots and its `merge` steps are applies,
// so the ordinary search for common ancestors finds the base of every apply and update.

/** No fork ever gets this number, which sorts last and falls under no budget. */
const FOLDER_NUMBER = '999999999.0'

/** It covers the path too: an archive's folder branch tells of another folder than the importer's. */
export const folderBranchId = (run: RunRecord) => derivedId<BranchId>('b', `folder ${run.id} ${run.project}`)

/** Of this folder, or of the one where an archive was made. */
export const isFolderStep = ({ store }: Engine, step: StepRecord) =>
  store.branches.find(step.branch)?.number === FOLDER_NUMBER

export function folderHead({ store }: Engine, run: RunRecord): StepRecord | null {
  const branch = store.branches.find(folderBranchId(run))
  return branch ? store.steps.get(branch.head) : null
}

interface FolderStep {
  id?: StepId
  name: string
  parent: StepRecord | null
  tree: Hash
  merged?: readonly StepId[]
}

/** Makes the step the folder's head, whichever its parent is. */
export function addFolderStep(engine: Engine, run: RunRecord, draft: FolderStep): StepRecord {
  const { id = newStepId(), name, parent, tree, merged = [] } = draft
  const branch = folderBranchId(run)
  const { store } = engine
  // The run may have been deleted while its folder was being read.
  const present = runOf(engine, run.id)
  const settings = parent?.settings ?? firstSettingsOf(engine, present)
  return store.transaction(() => {
    const step = store.steps.add({
      id,
      run: run.id,
      branch,
      parent: parent?.id ?? null,
      base: null,
      merged,
      kind: merged.length > 0 ? 'merge' : 'edit',
      name,
      depth: (parent?.depth ?? 0) + 1,
      content: store.objects.writeJson({ blocks: [] }),
      tree,
      layers: null,
      settings,
      reads: [],
      detail: { origin: 'engine' },
      createdAt: Date.now(),
    })
    if (store.branches.find(branch)) store.branches.update(branch, { head: id })
    else store.branches.add({ ...FOLDER_BRANCH, ...firstPlace(step) })
    return step
  })
}

const firstPlace = ({ id, run, branch, settings, createdAt }: StepRecord) => ({
  id: branch,
  run,
  head: id,
  settings,
  createdAt,
})

const FOLDER_BRANCH = {
  ...restingBranch,
  number: FOLDER_NUMBER,
  label: 'your folder',
  parent: null,
  forkedFrom: null,
  status: 'ended',
  result: null,
  origin: 'engine',
  instruction: null,
  hidden: true,
} as const

/** The folder's head, after a new step if it does not show this tree. */
export function keepSnapshot(engine: Engine, run: RunRecord, tree: Hash): StepRecord {
  const head = folderHead(engine, run)
  return head?.tree === tree ? head : addFolderStep(engine, run, { name: 'Folder', parent: head, tree })
}

/** A step with the history that it is part of. */
export interface Position {
  readonly history: History
  readonly head: StepId
}

/** Adds a step that is in no store. */
function imagine({ start, step }: History, tree: Hash, merged: readonly StepId[]): Position {
  const head = newStepId()
  const links: StepLinks = {
    parent: null,
    base: null,
    merged,
    tree,
    reads: [],
    depth: 0,
    createdAt: Date.now(),
  }
  return { head, history: { start, step: (id) => (id === head ? links : step(id)) } }
}

/** The folder's head as if a snapshot of this tree had been kept, so that a look records nothing. */
export function withSnapshot(engine: Engine, run: RunRecord, tree: Hash): Position {
  const history = historyOfRun(engine, run.id)
  const head = folderHead(engine, run)
  return head?.tree === tree ? { history, head: head.id } : imagine(history, tree, head ? [head.id] : [])
}

/** The last files that a snapshot of the folder has in common with some steps. */
export async function baseBetween(
  { closing: signal }: Engine,
  objects: ObjectStore,
  snapshot: Position,
  steps: readonly StepId[],
): Promise<Hash> {
  // Two equal trees merge at no cost.
  const { history, head } = imagine(snapshot.history, snapshot.history.step(snapshot.head).tree, steps)
  const folder = { id: 'folder', head: snapshot.head }
  const { sources } = await mergeSteps(objects, history, { id: 'branch', head }, [folder], { signal })
  return sources[0]?.base as Hash
}

import {
  type BranchId,
  type Hash,
  newStepId,
  type ObjectStore,
  type RunRecord,
  type StepId,
  type StepRecord,
} from '@anabranch/core'
import {
  derivedId,
  firstSettingsOf,
  historyOfRun,
  IMPORTED_BRANCH,
  type Records,
  runOf,
} from '@anabranch/graph'
import { type History, mergeSteps, type StepLinks } from '@anabranch/merge'
import type { ApplyDeps } from './feature.ts'

// The user's folder is a hidden branch. Its `edit` steps are snapshots and its `merge` steps are applies,
// so the ordinary search for common ancestors finds the base of every apply and update.

/** No fork ever gets this number, which sorts last and falls under no budget. */
const FOLDER_NUMBER = '999999999.0'

/** It covers the path too: an archive's folder branch tells of another folder than the importer's. */
export const folderBranchId = (run: RunRecord) => derivedId<BranchId>('b', `folder ${run.id} ${run.project}`)

/** Of this folder, or of the one where an archive was made. */
export const isFolderStep = ({ store }: Records, step: StepRecord) =>
  store.branches.find(step.branch)?.number === FOLDER_NUMBER

export function folderHead({ store }: Records, run: RunRecord): StepRecord | null {
  const branch = store.branches.find(folderBranchId(run))
  return branch ? store.steps.get(branch.head) : null
}

interface FolderStep {
  id?: StepId
  name: string
  parent: StepRecord | null
  tree: Hash
  merged?: readonly StepId[]
  /** The folder's HEAD. */
  commit?: string | null
}

/** Makes the step the folder's head, whichever its parent is. */
export function addFolderStep(deps: ApplyDeps, run: RunRecord, draft: FolderStep): StepRecord {
  const { id = newStepId(), name, parent, tree, merged = [], commit } = draft
  const branch = folderBranchId(run)
  const { store } = deps
  const { addStep, addBranch, moveBranch } = deps.importer
  // The run may have been deleted while its folder was being read.
  const present = runOf(deps, run.id)
  const settings = parent?.settings ?? firstSettingsOf(deps, present)
  return store.transaction(() => {
    const step = addStep({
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
      detail: { origin: 'engine', ...(commit && { git: { commit } }) },
      createdAt: Date.now(),
    })
    const known = store.branches.find(branch)
    if (known) moveBranch(known, { head: id })
    else
      addBranch({ ...FOLDER_BRANCH, id: branch, run: run.id, head: id, settings, createdAt: step.createdAt })
    return step
  })
}

const FOLDER_BRANCH = {
  ...IMPORTED_BRANCH,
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
export function keepSnapshot(deps: ApplyDeps, run: RunRecord, tree: Hash): StepRecord {
  const head = folderHead(deps, run)
  return head?.tree === tree ? head : addFolderStep(deps, run, { name: 'Folder', parent: head, tree })
}

/** A step with the history that it is part of. */
export interface Position {
  readonly history: History
  readonly head: StepId
}

/** Adds a step that is in no store. */
function withVirtualStep({ start, step }: History, tree: Hash, merged: readonly StepId[]): Position {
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

/** The folder's head as if a snapshot of this tree had been kept, so that a dry run records nothing. */
export function withSnapshot(records: Records, run: RunRecord, tree: Hash): Position {
  const history = historyOfRun(records, run.id)
  const head = folderHead(records, run)
  return head?.tree === tree
    ? { history, head: head.id }
    : withVirtualStep(history, tree, head ? [head.id] : [])
}

/** The last files that a snapshot of the folder has in common with some steps. */
export async function baseBetween(
  { closing: signal }: ApplyDeps,
  objects: ObjectStore,
  snapshot: Position,
  steps: readonly StepId[],
): Promise<Hash> {
  // Two equal trees merge at no cost.
  const { history, head } = withVirtualStep(
    snapshot.history,
    snapshot.history.step(snapshot.head).tree,
    steps,
  )
  const folder = { id: 'folder', head: snapshot.head }
  const { sources } = await mergeSteps(objects, history, { id: 'branch', head }, [folder], { signal })
  return sources[0]?.base as Hash
}

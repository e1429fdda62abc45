import { pace } from '@anabranch/concurrency'
import type {
  Hash,
  IgnoredRequest,
  ObjectStore,
  PatchPreview,
  RunRecord,
  StepId,
  StepRecord,
} from '@anabranch/core'
import {
  checkHasFiles,
  historyOfRun,
  type Kernel,
  lineage,
  type Records,
  resolvePoint,
  runOf,
} from '@anabranch/graph'
import { mergeTrees } from '@anabranch/merge'
import { EMPTY_TREE, editTree, stageObjects, unifiedPatch } from '@anabranch/trees'
import { endsForGitApply, pathInRepository } from '@anabranch/workspace'
import { describeTrees } from '../inspect/changes.ts'
import { holdBackPrivate } from '../privacy/hold-back.ts'
import { baseBetween, folderHead, isFolderStep } from './folder-branch.ts'

/** A step that has files to give, with its run and its branch. */
export function resolveWork(records: Records, given: string) {
  const { step, branch } = resolvePoint(records, given)
  checkHasFiles(step)
  return { step, branch, run: runOf(records, step.run), label: branch?.label ?? step.name }
}

/** The steps that led to `head` and took the folder's files, oldest first, each with the snapshot that it took. */
export async function updatesBefore(kernel: Kernel, run: RunRecord, head: StepRecord) {
  const updates: { step: StepRecord; snapshot: StepRecord }[] = []
  if (!folderHead(kernel, run) && kernel.workspace.beganHere(run.id)) return updates
  const reached = new Map<StepId, StepRecord>([[head.id, head]])
  for (const step of reached.values()) {
    for (const id of [step.parent, step.base, ...step.merged]) {
      if (id === null || reached.has(id)) continue
      const earlier = kernel.store.steps.get(id)
      if (step.merged.includes(id) && isFolderStep(kernel, earlier)) updates.push({ step, snapshot: earlier })
      else reached.set(id, earlier)
    }
    await pace()
  }
  return updates.sort((a, b) => a.snapshot.createdAt - b.snapshot.createdAt)
}

/**
 * The files as they would be without the run's work up to a step: its starting tree, and what each update
 * brought. Work that was applied and came back with an update still counts as the run's. Stage `objects`.
 */
export async function treeWithoutWork(kernel: Kernel, objects: ObjectStore, head: StepRecord): Promise<Hash> {
  const run = runOf(kernel, head.run)
  const options = { prefer: 'folder', signal: kernel.closing }
  const history = historyOfRun(kernel, run.id)
  const taken: StepId[] = []
  let tree = run.start.tree
  for (const { step, snapshot } of await updatesBefore(kernel, run, head)) {
    const known = step.parent ? [step.parent, ...taken] : [...taken]
    const base = await baseBetween(kernel, objects, { history, head: snapshot.id }, known)
    const sides = [
      { id: 'branch', tree },
      { id: 'folder', tree: snapshot.tree },
    ] as const
    tree = (await mergeTrees(objects, base, sides, options)).draft
    taken.push(snapshot.id)
  }
  return tree
}

/** The steps in the history of `head` that were applied to the folder, the latest first. */
export function appliedBefore(records: Records, head: StepRecord): StepRecord[] {
  const folder = folderHead(records, runOf(records, head.run))
  if (!folder) return []
  const applied = new Set([...records.store.steps.ancestry(folder.id)].flatMap(({ merged }) => merged))
  return Array.from(lineage(records.history.at(head.id)), ({ record }) => record).filter(({ id }) =>
    applied.has(id),
  )
}

async function shareableWork(kernel: Kernel, given: string, request: IgnoredRequest) {
  const { step, run } = resolveWork(kernel, given)
  const objects = stageObjects(kernel.store.objects)
  const from = await treeWithoutWork(kernel, objects, step)
  return { run, objects, ...(await holdBackPrivate(kernel, run, { objects, from, to: step.tree }, request)) }
}

/** What `patchOfWork` holds. */
export async function describeWork(
  kernel: Kernel,
  given: string,
  path?: string,
  request: IgnoredRequest = {},
): Promise<PatchPreview> {
  const { objects, from, to, heldBack } = await shareableWork(kernel, given, request)
  return { ...(await describeTrees(objects, from, to, path)), heldBack }
}

/** Its paths start at the top of the project's repository, since `git apply` silently skips any others. */
export async function patchOfWork(kernel: Kernel, given: string, request: IgnoredRequest = {}) {
  const { run, objects, from, to, heldBack } = await shareableWork(kernel, given, request)
  const inside = run.project && pathInRepository(run.project)
  const placed = (hash: Hash) =>
    inside ? editTree(objects, EMPTY_TREE, [[inside, { type: 'directory', hash }]]) : hash
  const variables = (request.environment ?? kernel.environment).shell
  const ends = run.project
    ? await endsForGitApply(objects, { project: run.project, variables }, from, to)
    : { from, to }
  return { bytes: await unifiedPatch(objects, placed(ends.from), placed(ends.to)), heldBack }
}

import {
  type BranchRecord,
  type Drift,
  headline,
  type Notice,
  type RunRecord,
  type StepRecord,
  type Update,
  type UpdateRequest,
} from '@anabranch/core'
import { mergeSteps, type StepMerge } from '@anabranch/merge'
import {
  countChanges,
  type StagedObjects,
  separateInGit,
  stageObjects,
  touchedSince,
} from '@anabranch/workspace'
import { sendToBranch } from '../branches/control.ts'
import { scopeOf, startingTree } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { checkHasFiles } from '../inspect/has-files.ts'
import { historyOfRun } from '../merging/news.ts'
import { moveBetween, recordOperation } from '../operations/record.ts'
import { appendStep, textBlock } from '../record/append.ts'
import { resolveBranch, runOf } from '../record/resolve.ts'
import { previewCrossing } from './crossing.ts'
import { interruptionIn, projectOf, recordFolder, withFolder } from './folder-access.ts'
import { baseBetween, type Position, withSnapshot } from './folder-branch.ts'
import { checkFolderIsProject, unrelatedFolder } from './unrelated-folder.ts'
import { RECONCILE, writeUpdateMessage } from './update-message.ts'
import { updatesBefore } from './work.ts'

type Snapshot = Position & { notices: readonly Notice[] }

/** What the folder has that the branch has not seen. It records nothing, and reads only files that changed. */
export async function driftOf(engine: Engine, given: string): Promise<Drift> {
  const branch = resolveBranch(engine, given)
  const run = runOf(engine, branch.run)
  const head = engine.store.steps.get(branch.head)
  checkHasFiles(head)
  const unrelated = await unrelatedFolder(engine, run, head)
  if (unrelated) return { counts: { files: 0, added: 0, removed: 0 }, interrupted: null, unrelated }
  return withFolder(engine, run, undefined, async ({ path, tree }) => {
    const objects = stageObjects(engine.store.objects)
    const base = await baseBetween(engine, objects, withSnapshot(engine, run, tree), [branch.head])
    return {
      counts: await countChanges(objects, base, tree),
      interrupted: interruptionIn(engine, path),
      unrelated,
    }
  })
}

/** Ignored files are in no tree, so only their times can tell whether there is anything to refresh. */
async function isStale(engine: Engine, run: RunRecord, head: StepRecord): Promise<boolean> {
  const own = new Set(engine.history.path(head.id).map(({ record }) => record.id))
  const updates = (await updatesBefore(engine, run, head)).filter(({ step }) => own.has(step.id))
  const since = Math.max(run.createdAt, ...updates.map(({ step }) => step.createdAt))
  return touchedSince(projectOf(run), engine.home, since)
}

interface Landing {
  readonly objects: StagedObjects
  readonly merge: StepMerge
  readonly snapshot: Snapshot
  readonly text: string
}

async function land(engine: Engine, branch: BranchRecord, { objects, merge, snapshot, text }: Landing) {
  const { store, workspace } = engine
  const head = store.steps.get(branch.head)
  objects.commit()
  const files = await workspace.refreshIgnored(scopeOf(engine, branch), {
    tree: merge.draft,
    layers: head.layers,
  })
  const stepChanges = await countChanges(objects, head.tree, files.tree)
  const changes = await countChanges(objects, startingTree(engine, branch), files.tree)
  const { notices } = snapshot
  return store.transaction(() => {
    const before = store.branches.get(branch.id)
    const step = appendStep(engine, branch.id, {
      kind: 'merge',
      name: 'Update from the folder',
      content: { blocks: [textBlock(text)] },
      files,
      merged: [snapshot.head],
      detail: {
        origin: 'person',
        changes: stepChanges,
        ...(notices.length > 0 && { notices: [...notices] }),
      },
    })
    recordOperation(engine, {
      run: branch.run,
      kind: 'merge',
      label: `Updated ${headline(branch.label, 40)} from the folder`,
      before: head.id,
      moves: [moveBetween(before, store.branches.update(branch.id, { changes }))],
    })
    return step
  })
}

async function mergeFolder(engine: Engine, given: string, snapshot: Snapshot, request: UpdateRequest) {
  const branch = resolveBranch(engine, given)
  const run = runOf(engine, branch.run)
  const head = engine.store.steps.get(branch.head)
  const objects = stageObjects(engine.store.objects)
  const prefer = request.prefer ?? (request.reconcile ? 'folder' : undefined)
  const areSeparate = separateInGit(projectOf(run), (request.environment ?? engine.environment).shell)
  const merge = await mergeSteps(
    objects,
    snapshot.history,
    { id: 'branch', head: head.id },
    [{ id: 'folder', head: snapshot.head }],
    { prefer, areSeparate, signal: engine.closing },
  )
  const view = await previewCrossing({ objects, from: head.tree, merge }, request)
  const hasMoved = merge.sources[0]?.base !== snapshot.history.step(snapshot.head).tree
  const isDue = view.state === 'up-to-date' && (hasMoved || (await isStale(engine, run, head)))
  const preview: Update = {
    ...view,
    state: isDue ? 'preview' : view.state,
    folder: projectOf(run),
    warnings: [...snapshot.notices],
    branch: branch.id,
    step: null,
  }
  if (request.dryRun || preview.state !== 'preview') return preview
  const step = await land(engine, branch, {
    objects,
    merge,
    snapshot,
    text: writeUpdateMessage(merge, prefer),
  })
  return { ...preview, state: 'done', step: step.id } satisfies Update
}

/** Merges the folder's changes into a branch, between two of its model calls. A conflict changes nothing. */
export async function updateBranch(
  engine: Engine,
  given: string,
  request: UpdateRequest = {},
): Promise<Update> {
  const { id, run: runId, head } = resolveBranch(engine, given)
  const run = runOf(engine, runId)
  const { environment } = request
  checkHasFiles(engine.store.steps.get(head))
  await checkFolderIsProject(engine, run, engine.store.steps.get(head), request)
  if (request.dryRun) {
    return withFolder(engine, run, environment, ({ tree, notices }) =>
      mergeFolder(engine, id, { ...withSnapshot(engine, run, tree), notices }, request),
    )
  }
  // The snapshot waits for the branch too, so that it is as recent as the ignored files that come with it.
  const update = await engine.loops.atRest(id, async () => {
    const { step, notices } = await recordFolder(engine, run, environment)
    return mergeFolder(engine, id, { history: historyOfRun(engine, runId), head: step.id, notices }, request)
  })
  if (request.reconcile && update.state === 'done' && update.settled.length > 0)
    await sendToBranch(engine, id, { prompt: RECONCILE, environment })
  return update
}

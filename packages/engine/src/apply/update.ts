import {
  type BranchRecord,
  type Drift,
  type Environment,
  headline,
  type Notice,
  type RunRecord,
  type StepRecord,
  type Update,
  type UpdateRequest,
} from '@anabranch/core'
import {
  appendFileStep,
  checkHasFiles,
  countBranchChanges,
  historyOfRun,
  type Kernel,
  resolveBranch,
  runOf,
  runSetup,
  type StepDraft,
  scopeOf,
  sendToBranch,
  textBlock,
} from '@anabranch/graph'
import { mergeSteps, type StepMerge } from '@anabranch/merge'
import { countChanges, type StagedObjects, stageObjects } from '@anabranch/trees'
import { separateInGit, touchedSince } from '@anabranch/workspace'
import { type ApplyContext, interruptionIn, projectOf, recordFolder } from './folder-access.ts'
import { baseBetween, type Position, withSnapshot } from './folder-branch.ts'
import { previewMerge } from './preview.ts'
import { checkFolderIsProject, unrelatedFolder } from './unrelated-folder.ts'
import { RECONCILE, writeUpdateMessage } from './update-message.ts'
import { updatesBefore } from './work.ts'

type Snapshot = Position & { notices: readonly Notice[] }

/** What the folder has that the branch has not seen. It records nothing, and reads only files that changed. */
export async function driftOf({ kernel, withFolder }: ApplyContext, given: string): Promise<Drift> {
  const branch = resolveBranch(kernel, given)
  const run = runOf(kernel, branch.run)
  const head = kernel.store.steps.get(branch.head)
  checkHasFiles(head)
  const unrelated = await unrelatedFolder(kernel, run, head)
  if (unrelated) return { counts: { files: 0, added: 0, removed: 0 }, interrupted: null, unrelated }
  return withFolder(run, undefined, async ({ path, tree }) => {
    const objects = stageObjects(kernel.store.objects)
    const base = await baseBetween(kernel, objects, withSnapshot(kernel, run, tree), [branch.head])
    return {
      counts: await countChanges(objects, base, tree),
      interrupted: interruptionIn(kernel, path),
      unrelated,
    }
  })
}

/** Ignored files are in no tree, so only their times can tell whether there is anything to refresh. */
async function isStale(kernel: Kernel, run: RunRecord, head: StepRecord): Promise<boolean> {
  const own = new Set(kernel.history.path(head.id).map(({ record }) => record.id))
  const updates = (await updatesBefore(kernel, run, head)).filter(({ step }) => own.has(step.id))
  const since = Math.max(run.createdAt, ...updates.map(({ step }) => step.createdAt))
  return touchedSince(projectOf(run), kernel.store.home, since)
}

interface Landing {
  readonly objects: StagedObjects
  readonly merge: StepMerge
  readonly snapshot: Snapshot
  readonly text: string
  readonly environment: Environment | undefined
}

async function land(kernel: Kernel, branch: BranchRecord, landing: Landing) {
  const { objects, merge, snapshot, text, environment } = landing
  const { store, workspace } = kernel
  const head = store.steps.get(branch.head)
  objects.commit()
  const files = await workspace.refreshIgnored(scopeOf(kernel, branch), {
    tree: merge.draft,
    layers: head.layers,
  })
  const stepChanges = await countChanges(objects, head.tree, files.tree)
  const setup = await runSetup(kernel, branch, { before: head, files, environment })
  const changes = await countBranchChanges(kernel, branch, (setup?.files ?? files).tree)
  const { notices } = snapshot
  return store.transaction(() => {
    const draft: StepDraft = {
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
    }
    const landed = appendFileStep(kernel, branch.id, { draft, changes, setup })
    store.operations.add({
      run: branch.run,
      kind: 'merge',
      label: `Updated ${headline(branch.label, 40)} from the folder`,
      before: head.id,
      moves: [landed.move],
    })
    return landed
  })
}

async function mergeFolder(kernel: Kernel, given: string, snapshot: Snapshot, request: UpdateRequest) {
  const branch = resolveBranch(kernel, given)
  const run = runOf(kernel, branch.run)
  const head = kernel.store.steps.get(branch.head)
  const objects = stageObjects(kernel.store.objects)
  const prefer = request.prefer ?? (request.reconcile ? 'folder' : undefined)
  const areSeparate = separateInGit(projectOf(run), (request.environment ?? kernel.environment).shell)
  const merge = await mergeSteps(
    objects,
    snapshot.history,
    { id: 'branch', head: head.id },
    [{ id: 'folder', head: snapshot.head }],
    { prefer, byLine: request.byLine, areSeparate, signal: kernel.closing },
  )
  const view = await previewMerge({ objects, from: head.tree, merge }, request)
  const hasMoved = merge.sources[0]?.base !== snapshot.history.step(snapshot.head).tree
  const isDue = view.state === 'up-to-date' && (hasMoved || (await isStale(kernel, run, head)))
  const preview: Update = {
    ...view,
    state: isDue ? 'preview' : view.state,
    folder: projectOf(run),
    warnings: [...snapshot.notices],
    branch: branch.id,
    step: null,
  }
  if (request.dryRun || preview.state !== 'preview') return preview
  const { step, setup } = await land(kernel, branch, {
    objects,
    merge,
    snapshot,
    environment: request.environment,
    text: writeUpdateMessage(merge, prefer),
  })
  return { ...preview, state: 'done', step: step.id, setup } satisfies Update
}

/** Merges the folder's changes into a branch, between two of its model calls. A conflict changes nothing. */
export async function updateBranch(
  context: ApplyContext,
  given: string,
  request: UpdateRequest = {},
): Promise<Update> {
  const { kernel, withFolder } = context
  const { id, run: runId, head } = resolveBranch(kernel, given)
  const run = runOf(kernel, runId)
  const { environment } = request
  checkHasFiles(kernel.store.steps.get(head))
  await checkFolderIsProject(kernel, run, kernel.store.steps.get(head), request)
  if (request.dryRun) {
    return withFolder(run, environment, ({ tree, notices }) =>
      mergeFolder(kernel, id, { ...withSnapshot(kernel, run, tree), notices }, request),
    )
  }
  // The snapshot waits for the branch too, so that it is as recent as the ignored files that come with it.
  const update = await kernel.scheduler.withLock(id, async () => {
    const { step, notices } = await recordFolder(context, run, environment)
    return mergeFolder(kernel, id, { history: historyOfRun(kernel, runId), head: step.id, notices }, request)
  })
  if (request.reconcile && update.state === 'done' && update.settled.length > 0)
    await sendToBranch(kernel, id, { prompt: RECONCILE, environment })
  return update
}

import { type StepDraft, textBlock } from '@anabranch/conversation'
import {
  type BranchRecord,
  type Drift,
  type Environment,
  type Files,
  type Hash,
  headline,
  type Notice,
  type RunRecord,
  type StepRecord,
  type Update,
  type UpdateRequest,
} from '@anabranch/core'
import {
  checkHasFiles,
  countBranchChanges,
  historyOfRun,
  resolveBranch,
  runOf,
  scopeOf,
} from '@anabranch/graph'
import { mergeSteps } from '@anabranch/merge'
import { countChanges, stageObjects } from '@anabranch/trees'
import { type MergeFiles, separateInGit, touchedSince } from '@anabranch/workspace'
import type { ApplyDeps } from './feature.ts'
import { type ApplyContext, interruptionIn, projectOf, recordFolder } from './folder-access.ts'
import { baseBetween, type Position, withSnapshot } from './folder-branch.ts'
import { fromRef, type Incoming, type Updating } from './incoming.ts'
import { mergeSides } from './merge-sides.ts'
import { mergeWithFolder } from './merge-with-folder.ts'
import { previewMerge } from './preview.ts'
import { checkFolderIsProject, unrelatedFolder } from './unrelated-folder.ts'
import { RECONCILE, writeUpdateMessage } from './update-message.ts'
import { updatesBefore } from './work.ts'

type Snapshot = Position & { notices: readonly Notice[] }

/** What the folder has that the branch has not seen. It records nothing, and reads only files that changed. */
export async function driftOf(deps: ApplyContext, given: string): Promise<Drift> {
  const branch = resolveBranch(deps, given)
  const run = runOf(deps, branch.run)
  const head = deps.store.steps.get(branch.head)
  checkHasFiles(head)
  const unrelated = await unrelatedFolder(deps, run, head)
  if (unrelated) return { counts: { files: 0, added: 0, removed: 0 }, interrupted: null, unrelated }
  return deps.withFolder(run, undefined, async ({ path, tree }) => {
    const objects = stageObjects(deps.store.objects)
    const base = await baseBetween(deps, objects, withSnapshot(deps, run, tree), [branch.head])
    return {
      counts: await countChanges(objects, base, tree),
      interrupted: interruptionIn(deps, path),
      unrelated,
    }
  })
}

/** Ignored files are in no tree, so only their times can tell whether there is anything to refresh. */
async function isStale(deps: ApplyDeps, run: RunRecord, head: StepRecord): Promise<boolean> {
  const own = new Set(deps.history.path(head.id).map(({ record }) => record.id))
  const updates = (await updatesBefore(deps, run, head)).filter(({ step }) => own.has(step.id))
  const since = Math.max(run.createdAt, ...updates.map(({ step }) => step.createdAt))
  return touchedSince(projectOf(run), deps.store.home, since)
}

async function fromFolder(updating: Updating, snapshot: Snapshot): Promise<Incoming> {
  const { deps, run, head, objects, rules, variables } = updating
  const options = { ...rules, areSeparate: separateInGit(projectOf(run), variables), signal: deps.closing }
  const sources = [{ id: 'folder', head: snapshot.head }]
  const usual = await mergeSteps(objects, snapshot.history, { id: 'branch', head: head.id }, sources, options)
  const shared = usual.sources[0]?.base as Hash
  const { tree } = snapshot.history.step(snapshot.head)
  const mergeFrom = (base: Hash) =>
    mergeSides(deps, objects, { base, folder: tree, branch: head.tree }, options, 'branch')
  return {
    merge:
      shared === tree ? usual : await mergeWithFolder(updating, { base: shared, merge: usual }, mergeFrom),
    isDue: async () => shared !== tree || isStale(deps, run, head),
    notices: snapshot.notices,
    snapshot: snapshot.head,
  }
}

interface Landing {
  readonly files: Files
  readonly text: string
  readonly notices: readonly Notice[]
  readonly environment: Environment | undefined
}

async function land(
  { deps, head, objects }: Updating,
  branch: BranchRecord,
  { snapshot, from }: Incoming,
  { files, text, notices, environment }: Landing,
) {
  const { store } = deps
  const stepChanges = await countChanges(objects, head.tree, files.tree)
  const setup = await deps.fileSteps.runSetup(branch, { before: head, files, environment })
  const changes = await countBranchChanges(deps, branch, (setup?.files ?? files).tree)
  const source = from ? headline(from.ref, 60) : 'the folder'
  return store.transaction(() => {
    const draft: StepDraft = {
      kind: 'merge',
      name: `Update from ${source}`,
      content: { blocks: [textBlock(text)] },
      files,
      merged: snapshot ? [snapshot] : [],
      detail: {
        origin: 'person',
        changes: stepChanges,
        ...(from && { git: { ref: from.ref, commit: from.commit } }),
        ...(notices.length > 0 && { notices: [...notices] }),
      },
    }
    const landed = deps.fileSteps.appendFileStep(branch.id, { draft, changes, setup })
    store.operations.add({
      run: branch.run,
      kind: 'merge',
      label: `Updated ${headline(branch.label, 40)} from ${source}`,
      before: head.id,
      moves: [landed.move],
    })
    return landed
  })
}

/** Settles the conflicts of a replayed commit for the agent, unless the folder is preferred. */
function replayMerge({ deps, rules }: Updating) {
  const objects = stageObjects(deps.store.objects)
  const merge: MergeFiles = async (sides) => {
    const options = { byLine: rules.byLine, prefer: rules.prefer ?? 'branch' }
    const { changes, resolved, conflicts } = await mergeSides(deps, objects, sides, options)
    return { changes, settled: [...resolved, ...conflicts].map(({ path }) => path) }
  }
  return { objects, merge }
}

async function updateWith(
  deps: ApplyDeps,
  given: string,
  request: UpdateRequest,
  find: (updating: Updating) => Promise<Incoming>,
): Promise<Update> {
  const { environment, dryRun, byLine } = request
  const branch = resolveBranch(deps, given)
  const run = runOf(deps, branch.run)
  const head = deps.store.steps.get(branch.head)
  const objects = stageObjects(deps.store.objects)
  const prefer = request.prefer ?? (request.reconcile ? 'folder' : undefined)
  const variables = (environment ?? deps.environment).shell
  const updating = { deps, run, head, objects, rules: { prefer, byLine }, variables }
  const incoming = await find(updating)
  const { merge, from } = incoming
  const view = await previewMerge({ objects, from: head.tree, merge, place: from?.ref }, request)
  const found: Update = {
    ...view,
    state: view.state === 'up-to-date' && (await incoming.isDue()) ? 'preview' : view.state,
    folder: projectOf(run),
    warnings: [...incoming.notices],
    branch: branch.id,
    step: null,
    kept: { commits: 0, branches: [], stashes: 0, ignored: [] },
    from,
  }
  if (found.state !== 'preview') return found
  if (!dryRun) objects.commit()
  const { files, kept, lost } = await deps.workspace.history.update(scopeOf(deps, branch), head, {
    ...replayMerge(updating),
    tree: merge.draft,
    onto: from?.commit,
    dryRun,
    variables,
  })
  const preview = { ...found, kept, warnings: [...lost, ...found.warnings] }
  if (dryRun) return preview
  const message = writeUpdateMessage(merge, prefer, { ...preview, warnings: lost })
  const text = await deps.commands.maskNote(branch, message, [head, files])
  const landing = { files, text, notices: preview.warnings, environment }
  const { step, setup } = await land(updating, branch, incoming, landing)
  return { ...preview, state: 'done', step: step.id, setup }
}

/** Merges the folder's changes or a git ref into a branch, between two of its model calls. A conflict changes nothing. */
export async function updateBranch(
  deps: ApplyContext,
  given: string,
  request: UpdateRequest = {},
): Promise<Update> {
  const { id, run: runId, head } = resolveBranch(deps, given)
  const run = runOf(deps, runId)
  const { environment } = request
  checkHasFiles(deps.store.steps.get(head))
  await checkFolderIsProject(deps, run, deps.store.steps.get(head), request)
  async function find(updating: Updating): Promise<Incoming> {
    if (request.from !== undefined) return fromRef(updating, request.from)
    if (request.dryRun) {
      return deps.withFolder(run, environment, ({ tree, notices }) =>
        fromFolder(updating, { ...withSnapshot(deps, run, tree), notices }),
      )
    }
    const { step, notices } = await recordFolder(deps, run, environment)
    return fromFolder(updating, { history: historyOfRun(deps, runId), head: step.id, notices })
  }
  if (request.dryRun) return updateWith(deps, id, request, find)
  // The snapshot waits for the branch too, so that it is as recent as the ignored files that come with it.
  const update = await deps.scheduler.withLock(id, () => updateWith(deps, id, request, find))
  if (request.reconcile && update.state === 'done' && update.settled.length > 0)
    await deps.control.sendToBranch(id, { prompt: RECONCILE, environment })
  return update
}

import {
  type Application,
  type Applied,
  type ApplyRequest,
  type BranchId,
  type Hash,
  headline,
  type Notice,
  type ObjectStore,
  type RunRecord,
  type StepId,
  type StepRecord,
} from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { isDependencyManifest, mergeSteps, type TreeMerge } from '@anabranch/merge'
import type { OperationRecord } from '@anabranch/store'
import { type StagedObjects, stageObjects, withChanges } from '@anabranch/trees'
import { type FolderPlan, headOfProject, type Modes, planWrites } from '@anabranch/workspace'
import { exposureWarnings } from './exposure.ts'
import type { ApplyDeps } from './feature.ts'
import { type ApplyContext, type Folder, interruptionIn, writeAndRecord } from './folder-access.ts'
import { addFolderStep, keepSnapshot, withSnapshot } from './folder-branch.ts'
import { mergeSides } from './merge-sides.ts'
import { mergeWithFolder } from './merge-with-folder.ts'
import { previewMerge } from './preview.ts'
import { choose } from './selection.ts'
import { checkFolderIsProject } from './unrelated-folder.ts'
import { resolveWork, treeWithoutWork } from './work.ts'

/** What an apply's operation keeps. Its one move leads from the folder's step before it to the step after. */
interface ApplyData {
  readonly branch: BranchId
  readonly step: StepId
  /** Of the files that were removed or changed their type, so that an undo gives them back as they were. */
  readonly modes: Modes
  /** It took only some files or hunks. */
  readonly partial?: true
}

/** Names the folder's step for an apply that wrote no file. */
export const EMPTY_APPLY = 'Apply nothing'

type Source = ReturnType<typeof resolveWork>

/** Against the run's own base, as if nothing had been applied before. */
async function mergeAllWork(
  deps: ApplyDeps,
  objects: ObjectStore,
  { tree, areSeparate }: Folder,
  step: StepRecord,
  rules: Pick<ApplyRequest, 'prefer' | 'byLine'>,
) {
  const base = await treeWithoutWork(deps, objects, step)
  return mergeSides(deps, objects, { base, folder: tree, branch: step.tree }, { ...rules, areSeparate })
}

async function mergeIntoFolder(
  deps: ApplyDeps,
  objects: StagedObjects,
  { run, step }: Source,
  folder: Folder,
  { again, prefer, byLine, environment }: ApplyRequest,
): Promise<{ merge: TreeMerge; isNew: boolean; takenBack: string[] }> {
  if (again)
    return {
      merge: await mergeAllWork(deps, objects, folder, step, { prefer, byLine }),
      isNew: true,
      takenBack: [],
    }
  const { history, head } = withSnapshot(deps, run, folder.tree)
  const sources = [{ id: 'branch', head: step.id }]
  const options = { prefer, byLine, areSeparate: folder.areSeparate, signal: deps.closing }
  const usual = await mergeSteps(objects, history, { id: 'folder', head }, sources, options)
  const shared = usual.sources[0]?.base as Hash
  const isNew = usual.mergedHeads.length > 0
  const { shell: variables } = environment ?? deps.environment
  const merge = isNew
    ? await mergeWithFolder(
        { deps, run, objects, head: step, variables },
        { base: shared, merge: usual },
        (base) => mergeSides(deps, objects, { base, folder: folder.tree, branch: step.tree }, options),
      )
    : usual
  const mayLack = merge.tree && (shared !== run.start.tree || merge !== usual)
  const lacking = mayLack
    ? (
        await mergeAllWork(deps, objects, { ...folder, tree: merge.draft }, step, {
          prefer: 'folder',
          byLine,
        })
      ).changes
    : []
  // A file that the folder has and ignores is in no snapshot, yet nobody removed it.
  const { changes } = await planWrites(folder.path, deps.store.home, lacking)
  return { merge, isNew, takenBack: changes.map(({ path }) => path) }
}

function warningsFor(records: Records, folder: Folder, { changes }: TreeMerge): Notice[] {
  const interruption = interruptionIn(records, folder.path)
  const manifests = changes.filter(({ path }) => isDependencyManifest(path))
  return [
    ...(interruption ? [interruption] : []),
    ...manifests.map(({ path }) => ({
      code: 'dependency-manifest',
      message: `${path} changes. Installed dependencies are not applied, so install them again.`,
      path,
    })),
  ]
}

function write(
  deps: ApplyDeps,
  { run, step, branch, label }: Source,
  folder: Folder,
  plan: FolderPlan,
  { tree, commit, isPartial }: { tree: Hash; commit: string | null; isPartial: boolean },
) {
  const retyped = new Set(
    plan.changes.filter((c) => c.before?.type !== c.after?.type).map(({ path }) => path),
  )
  const modes = plan.modes.filter(([path]) => retyped.has(path))
  const data: ApplyData = {
    branch: branch?.id ?? step.branch,
    step: step.id,
    modes,
    ...(isPartial && { partial: true }),
  }
  const parent = keepSnapshot(deps, run, folder.tree)
  return writeAndRecord(deps, plan, (id) => {
    addFolderStep(deps, run, {
      id,
      name: 'Apply',
      parent,
      tree,
      commit,
      merged: isPartial ? [] : [step.id],
    })
    return deps.store.operations.add({
      run: run.id,
      kind: 'apply',
      label: `Applied ${isPartial ? 'part of ' : ''}${headline(label, 40)} to the folder`,
      moves: [{ branch: parent.branch, from: { head: parent.id }, to: { head: id } }],
      data,
    })
  })
}

/** Merges a step's files into the user's folder, keeping their own edits. On a conflict nothing is written. */
export async function applyStep(
  deps: ApplyContext,
  given: string,
  request: ApplyRequest = {},
): Promise<Application> {
  const source = resolveWork(deps, given)
  const { run, step } = source
  await checkFolderIsProject(deps, run, step, request)
  return deps.withFolder(run, request.environment, async (found) => {
    const objects = stageObjects(deps.store.objects)
    const { merge: whole, isNew, takenBack } = await mergeIntoFolder(deps, objects, source, found, request)
    const { chosen, remaining } = await choose(objects, found.tree, whole, request.only)
    const plan = await planWrites(found.path, deps.store.home, chosen.changes)
    // What is there already counts as the folder's own, so that an undo leaves it.
    const folder = { ...found, tree: withChanges(objects, found.tree, plan.present) }
    const merge = { ...chosen, changes: [...plan.changes] }
    const exposed = await exposureWarnings(deps, run, { objects, folder: found, to: merge.draft }, request)
    const preview: Application = {
      ...(await previewMerge(
        { objects, from: folder.tree, merge: whole, chosen: merge, obstacles: plan.obstacles },
        request,
      )),
      folder: folder.path,
      warnings: [...warningsFor(deps, folder, merge), ...exposed],
      step: step.id,
      takenBack,
      remaining,
      operation: null,
    }
    if (request.dryRun || preview.state === 'conflict') return preview
    objects.commit()
    const isPartial = remaining.length > 0
    const commit = await headOfProject(folder.path, (request.environment ?? deps.environment).shell)
    if (preview.state === 'up-to-date') {
      // No file changes, but the next apply must not raise what this one settled.
      const parent = isNew && !isPartial && keepSnapshot(deps, run, folder.tree)
      if (parent)
        addFolderStep(deps, run, { name: EMPTY_APPLY, parent, tree: folder.tree, merged: [step.id] })
      return preview
    }
    const operation = await write(deps, source, folder, plan, { tree: merge.draft, commit, isPartial })
    return { ...preview, state: 'done', operation: operation.id }
  })
}

export const dataOf = (operation: OperationRecord) => operation.data as ApplyData

export const listApplied = ({ store }: Records, run: RunRecord): Applied[] =>
  store.operations
    .stack({ run: run.id }, false)
    .filter(({ kind }) => kind === 'apply')
    .map(dataOf)
    .filter(({ partial }) => !partial)
    .map(({ branch, step }) => ({ branch, step }))

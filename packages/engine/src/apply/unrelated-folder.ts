import {
  AnabranchError,
  type FolderMergeRequest,
  type Notice,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import { stageObjects } from '@anabranch/trees'
import { looksEmptied, resemblesTree } from '@anabranch/workspace'
import type { ApplyDeps } from './feature.ts'
import { baseBetween, folderBranchId, folderHead, withSnapshot } from './folder-branch.ts'
import { updatesBefore } from './work.ts'

const CODE = 'unrelated-folder'

/** Whether the step's files came from this very folder, and not only with an archive. */
async function cameFromFolder(deps: ApplyDeps, run: RunRecord, step: StepRecord) {
  if (deps.workspace.beganHere(run.id)) return true
  const updates = await updatesBefore(deps, run, step)
  return updates.some(({ snapshot }) => snapshot.branch === folderBranchId(run))
}

/**
 * A notice if the run's folder does not hold its project. A merge would read every missing file as deleted.
 * Without a step, it judges by the files that the run began with.
 */
export async function unrelatedFolder(
  deps: ApplyDeps,
  run: RunRecord,
  step?: StepRecord,
): Promise<Notice | null> {
  const { project } = run
  if (project === null) return null
  const objects = stageObjects(deps.store.objects)
  const { tree } = folderHead(deps, run) ?? run.start
  const base = step ? await baseBetween(deps, objects, withSnapshot(deps, run, tree), [step.id]) : tree
  const isOwn = step ? await cameFromFolder(deps, run, step) : deps.workspace.beganHere(run.id)
  // Its own folder may change in any way short of being emptied.
  if (isOwn ? !looksEmptied(objects, base, project) : await resemblesTree(objects, base, project)) return null
  const reason = isOwn ? 'it has been emptied' : 'it lacks most of the files that the run began with'
  return { code: CODE, message: `${project} is not this run's project: ${reason}.` }
}

/** Call it before files pass between a step and the run's folder, in either direction. */
export async function checkFolderIsProject(
  deps: ApplyDeps,
  run: RunRecord,
  step: StepRecord,
  { force }: FolderMergeRequest,
) {
  const notice = force ? null : await unrelatedFolder(deps, run, step)
  if (!notice) return
  throw new AnabranchError(CODE, notice.message, {
    hint: "Nothing was changed. Put the project in that folder, or write the branch's files to an empty one with `anabranch checkout BRANCH DIR`. If it is the project, add --force.",
    kind: 'conflict',
  })
}

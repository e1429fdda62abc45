import { bindAll, type Needs } from '@anabranch/graph'
import type { Privacy } from '../privacy/privacy.ts'
import { applyStep, listApplied } from './apply.ts'
import { openFolders, recordFolder } from './folder-access.ts'
import { addFolderStep } from './folder-branch.ts'
import { makeGitBranch } from './git-branch.ts'
import { countOwnCommits } from './own-commits.ts'
import { describeWork, patchOfWork } from './patch.ts'
import { filesOfOperation, reverseApply } from './reverse.ts'
import { unrelatedFolder } from './unrelated-folder.ts'
import { driftOf, updateBranch } from './update.ts'

export type Apply = Awaited<ReturnType<typeof createApply>>

export type ApplyDeps = Needs<
  | 'workspace'
  | 'commands'
  | 'environment'
  | 'closing'
  | 'scheduler'
  | 'importer'
  | 'control'
  | 'fileSteps'
  | 'operations'
  | 'drivers'
> & { privacy: Privacy }

/** All that passes between branches and the user's folder or repository. */
export async function createApply(deps: ApplyDeps) {
  const context = { ...deps, withFolder: await openFolders(deps) }
  return {
    ...bindAll(context, {
      apply: applyStep,
      update: updateBranch,
      drift: driftOf,
      gitBranch: makeGitBranch,
      ownCommits: countOwnCommits,
      work: describeWork,
      patch: patchOfWork,
      filesOf: filesOfOperation,
      applied: listApplied,
      recordFolder,
      addFolderStep,
      unrelatedFolder,
    }),
    close: deps.operations.registerUndo('apply', reverseApply.bind(null, context)),
  }
}

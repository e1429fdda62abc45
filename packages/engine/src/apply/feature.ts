import type { Kernel } from '@anabranch/graph'
import { applyStep, listApplied } from './apply.ts'
import { openFolders, recordFolder } from './folder-access.ts'
import { makeGitBranch } from './git-branch.ts'
import { countOwnCommits } from './own-commits.ts'
import { describeWork, patchOfWork } from './patch.ts'
import { filesOfOperation, reverseApply } from './reverse.ts'
import { driftOf, updateBranch } from './update.ts'

export type Apply = Awaited<ReturnType<typeof createApply>>

/** All that passes between branches and the user's folder or repository. */
export async function createApply({ kernel }: { kernel: Kernel }) {
  const context = { kernel, withFolder: await openFolders(kernel) }
  kernel.undoHandlers.set('apply', (operation, finish) => reverseApply(context, operation, finish))
  return {
    apply: applyStep.bind(null, context),
    update: updateBranch.bind(null, context),
    drift: driftOf.bind(null, context),
    recordFolder: recordFolder.bind(null, context),
    gitBranch: makeGitBranch.bind(null, kernel),
    ownCommits: countOwnCommits.bind(null, kernel),
    work: describeWork.bind(null, kernel),
    patch: patchOfWork.bind(null, kernel),
    filesOf: filesOfOperation.bind(null, kernel),
    applied: listApplied.bind(null, kernel),
    close: () => void kernel.undoHandlers.delete('apply'),
  }
}

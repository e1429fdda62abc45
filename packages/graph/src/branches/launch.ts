import type { StepDraft } from '@anabranch/conversation'
import type { BranchRecord, ResumeRequest, StepRecord } from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import { admitGroup } from './admit.ts'
import { type BranchPlan, createFork, createFresh, type ForkGroup } from './create.ts'
import { checkIntact } from './fork.ts'
import { recordFork } from './operations.ts'

/** Makes the checks of a person's fork that takes `step`'s settings and is numbered under `parent`. */
export function admitFork(
  kernel: Kernel,
  step: StepRecord,
  parent: BranchRecord | undefined,
  request: ResumeRequest,
) {
  checkIntact(kernel, step)
  return admitGroup(
    kernel,
    { run: step.run, parent, settings: step.settings, origin: 'person', caller: { id: step.branch } },
    request,
  )
}

function launch(kernel: Kernel, create: () => BranchRecord, alongside?: (branch: BranchRecord) => void) {
  const branch = kernel.store.transaction(() => {
    const created = create()
    if (alongside) alongside(created)
    else recordFork(kernel, [created])
    return created
  })
  kernel.scheduler.start(branch.id)
  return branch
}

/** Records and starts a fork that was admitted. It can be undone, unless `alongside` takes that place in its transaction. */
export const launchFork = (
  kernel: Kernel,
  from: StepRecord,
  group: ForkGroup,
  plan: BranchPlan & { first?: readonly StepDraft[] },
  alongside?: (branch: BranchRecord) => void,
) => launch(kernel, () => createFork(kernel, from, group, plan, plan.first), alongside)

/** The same for a branch with no history. */
export const launchFresh = (...request: Parameters<typeof createFresh>) =>
  launch(request[0], () => createFresh(...request))

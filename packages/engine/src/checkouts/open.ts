import { type BranchRecord, type Environment, newBranchId, type StepRecord } from '@anabranch/core'
import { headOf, type Kernel, scopeOf } from '@anabranch/graph'

/**
 * The branch's own checkout. One that is open is taken as it is: between a command's snapshot and
 * its step it is ahead of the head, and going back would end its processes.
 */
export async function checkoutOfBranch(kernel: Kernel, branch: BranchRecord, environment?: Environment) {
  const { workspace, closing } = kernel
  const access = await kernel.commands.access(branch, headOf(kernel, branch.id), { environment })
  const checkout =
    workspace.openCheckout(branch.id) ??
    (await workspace.checkout(scopeOf(kernel, branch), headOf(kernel, branch.id), access, closing))
  return { checkout, access }
}

/** A checkout of one step, with the options of `branch`, which does not see it. The caller closes it. */
export async function checkoutOfStep(
  kernel: Kernel,
  step: StepRecord,
  branch: BranchRecord | undefined,
  overrides: { environment?: Environment; network?: boolean },
) {
  const id = newBranchId()
  const owner = branch ?? { run: step.run, options: {} }
  const access = await kernel.commands.access(owner, step, { ...overrides, checkout: id })
  const opening = kernel.workspace.throwaway(
    scopeOf(kernel, { run: step.run, id }),
    step,
    access,
    kernel.closing,
  )
  const dismiss = () => kernel.commands.gateway.dismiss(id)
  opening.then(({ closed }) => closed).then(dismiss, dismiss)
  return { checkout: await opening, access }
}

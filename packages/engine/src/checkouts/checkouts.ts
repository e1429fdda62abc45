import { type BranchRecord, type Environment, newBranchId, type StepRecord } from '@anabranch/core'
import { bindAll, headOf, type Needs, scopeOf } from '@anabranch/graph'

/**
 * The branch's own checkout. One that is open is taken as it is: between a command's snapshot and
 * its step it is ahead of the head, and going back would end its processes.
 */
async function checkoutOfBranch(deps: CheckoutsDeps, branch: BranchRecord, environment?: Environment) {
  const { workspace, closing } = deps
  const access = await deps.commands.access(branch, headOf(deps, branch.id), { environment })
  const checkout =
    workspace.openCheckout(branch.id) ??
    (await workspace.checkout(scopeOf(deps, branch), headOf(deps, branch.id), access, closing))
  return { checkout, access }
}

/** A checkout of one step, with the options of `branch`, which does not see it. The caller closes it. */
async function checkoutOfStep(
  deps: CheckoutsDeps,
  step: StepRecord,
  branch: BranchRecord | undefined,
  overrides: { environment?: Environment; network?: boolean },
) {
  const id = newBranchId()
  const owner = branch ?? { run: step.run, options: {} }
  const access = await deps.commands.access(owner, step, { ...overrides, checkout: id })
  const opening = deps.workspace.throwaway(scopeOf(deps, { run: step.run, id }), step, access, deps.closing)
  const dismiss = () => deps.commands.gateway.dismiss(id)
  opening.then(({ closed }) => closed).then(dismiss, dismiss)
  return { checkout: await opening, access }
}

export type CheckoutsDeps = Needs<'workspace' | 'commands' | 'closing'>

export type Checkouts = ReturnType<typeof createCheckouts>

/** Opens checkouts for a person's terminals and previews. */
export const createCheckouts = (deps: CheckoutsDeps) => ({
  ...bindAll(deps, { checkoutOfBranch, checkoutOfStep }),
  close() {},
})

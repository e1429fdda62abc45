import { type BranchId, toAnabranchError } from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'

/**
 * Keeps a branch's open checkout at its head, so that merges and file tools reach its services, and closes
 * that of a branch that is put away. `appended` says that the head has moved on by a step, and not back by an undo.
 */
export function followHead(kernel: Kernel, id: BranchId, appended: boolean) {
  const { store, workspace } = kernel
  if (!workspace.openCheckout(id)) return
  async function follow() {
    const checkout = workspace.openCheckout(id)
    if (!checkout || kernel.closing.aborted) return
    const branch = store.branches.find(id)
    if (!branch || branch.hidden || branch.archived) return checkout.close()
    const head = store.steps.get(branch.head)
    // A driver may record a snapshot after it has taken a later one.
    if (!appended || !checkout.hasTaken(head)) await checkout.sync(head)
  }
  // After the transaction. The next command syncs again, and meets a failure itself.
  Promise.resolve()
    .then(follow)
    .catch((error) => {
      const { code, message } = toAnabranchError(error)
      if (code !== 'checkout-closed')
        console.error(`The checkout of branch ${id} was not updated: ${message}`)
    })
}

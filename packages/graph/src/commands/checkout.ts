import type { BranchRecord, Environment, Files } from '@anabranch/core'
import type { Checkout } from '@anabranch/workspace'
import type { Kernel } from '../kernel/kernel.ts'
import { scopeOf } from '../record/branch-info.ts'
import { accessOf } from './run.ts'

/** The branch's checkout, showing `files`, with the branch's variables and network. */
export async function checkoutOf(
  kernel: Kernel,
  branch: BranchRecord,
  files: Files,
  { environment, signal = kernel.closing }: { environment?: Environment; signal?: AbortSignal } = {},
): Promise<Checkout> {
  const access = await accessOf(kernel, branch, files, { environment })
  return kernel.workspace.checkout(scopeOf(kernel, branch), files, access, signal)
}

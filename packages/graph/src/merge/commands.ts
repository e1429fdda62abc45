import {
  type BranchRecord,
  type CheckOutcome,
  type Environment,
  type Files,
  toAnabranchError,
} from '@anabranch/core'
import { checkFiles } from '../checks/check.ts'
import type { Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import type { Records } from '../record/records.ts'
import { runSetup } from '../steps/setup.ts'
import type { ComputedMerge } from './compute.ts'

export interface CommandCaller {
  environment?: Environment
  signal: AbortSignal
}

export const mergedFiles = ({ files, head }: ComputedMerge): Files => ({
  tree: files.draft,
  layers: head.layers,
})

/** Runs the setup command if a manifest changes, or if a lock file was kept as it is and needs renewing. */
export function setUpMerge(kernel: Kernel, merge: ComputedMerge, caller: CommandCaller) {
  // A command gets its files from the store.
  merge.objects.commit()
  const outdated = merge.files.warnings.filter(({ kind }) => kind === 'lock-file').map(({ path }) => path)
  return runSetup(kernel, merge.target, {
    ...caller,
    before: merge.head,
    files: mergedFiles(merge),
    outdated,
  })
}

/** Runs a check under a branch's options. One that cannot start has failed, and its output says why. */
export async function checkAs(
  kernel: Kernel,
  owner: BranchRecord,
  files: Files,
  command: string,
  caller: CommandCaller,
): Promise<CheckOutcome> {
  const { repeat } = optionsOf(kernel, owner)
  try {
    return await checkFiles(kernel, owner.run, files, { ...caller, command, owner })
  } catch (error) {
    caller.signal.throwIfAborted()
    const { message, hint } = toAnabranchError(error)
    const output = kernel.store.objects.write(Buffer.from(`The check could not run. ${message}\n${hint}`))
    return { command, runs: repeat, passes: 0, exitCode: null, output, durationMs: 0 }
  }
}

/** Equal for two merges only if their setup command and check would run alike. */
export const trialKey = (records: Records, merge: ComputedMerge) =>
  JSON.stringify([mergedFiles(merge), merge.head.tree, merge.view.outcome, optionsOf(records, merge.target)])

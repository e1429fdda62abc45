import type { BranchOptions, RunId } from '@anabranch/core'
import { sendIgnoredKey, setupKey } from '../record/branch-info.ts'
import type { Records } from '../record/records.ts'
import { runOf } from '../record/resolve.ts'
import { rememberNames } from '../secrets/variables.ts'

/** Keeps what outlasts the run of the options that a caller gave: the project's settings, and variables' names. */
export function rememberOptions(
  records: Records,
  run: RunId,
  { setup, env, sendIgnored }: BranchOptions = {},
) {
  const { project } = runOf(records, run)
  if (project && setup !== undefined) records.store.preferences.set(setupKey(project), setup)
  if (project && sendIgnored !== undefined)
    records.store.preferences.set(sendIgnoredKey(project), sendIgnored)
  rememberNames(records, env)
}

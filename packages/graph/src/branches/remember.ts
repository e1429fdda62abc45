import type { BranchOptions, RunId } from '@anabranch/core'
import { sendIgnoredKey, setupKey } from '../record/branch-info.ts'
import type { Records } from '../record/records.ts'
import { runOf } from '../record/resolve.ts'

const NAMES_KEY = 'passed-variables'

/** The names that were ever given to `env`. A caller sends its values for them, since none is stored. */
export const passedNames = ({ store }: Records) => store.preferences.get<string[]>(NAMES_KEY) ?? []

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
  const known = passedNames(records)
  const all = [...new Set([...known, ...(env ?? [])])]
  if (all.length > known.length) records.store.preferences.set(NAMES_KEY, all)
}

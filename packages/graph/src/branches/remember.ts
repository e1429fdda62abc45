import type { BranchOptions, RunRecord } from '@anabranch/core'
import { sendIgnoredKey, setupKey } from '../record/branch-info.ts'
import type { Records } from '../record/records.ts'

const NAMES_KEY = 'passed-variables'

/** The names that were ever given to `env`. A caller sends its values for them, since none is stored. */
export const passedNames = ({ store }: Records) => store.preferences.get<string[]>(NAMES_KEY) ?? []

/** Keeps what outlasts the run of the options that a caller gave: the project's settings, and variables' names. */
export function rememberOptions(
  records: Records,
  { project }: RunRecord,
  { setup, env, sendIgnored }: BranchOptions = {},
) {
  if (project && setup !== undefined) records.store.preferences.set(setupKey(project), setup)
  if (project && sendIgnored !== undefined)
    records.store.preferences.set(sendIgnoredKey(project), sendIgnored)
  if (env?.length) records.store.preferences.set(NAMES_KEY, [...new Set([...passedNames(records), ...env])])
}

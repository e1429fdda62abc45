import type { DevCommand, RunRecord } from '@anabranch/core'
import type { Records } from '@anabranch/graph'

/** A run with no project keeps a command of its own. */
const nameOf = (run: RunRecord) => `dev-command:${run.project ?? run.id}`

export const devCommandOf = ({ store }: Records, run: RunRecord): DevCommand | null =>
  store.preferences.get<DevCommand>(nameOf(run))

export function saveDevCommand({ store }: Records, run: RunRecord, command: DevCommand | null): void {
  store.preferences.set(nameOf(run), command)
}

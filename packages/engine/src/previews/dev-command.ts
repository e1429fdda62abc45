import type { DevCommand, RunRecord } from '@anabranch/core'
import type { Engine } from '../engine.ts'

/** A run with no project keeps a command of its own. */
const nameOf = (run: RunRecord) => `dev-command:${run.project ?? run.id}`

export const devCommandOf = ({ store }: Engine, run: RunRecord): DevCommand | null =>
  store.preferences.get<DevCommand>(nameOf(run))

export function saveDevCommand({ store }: Engine, run: RunRecord, command: DevCommand | null): void {
  store.preferences.set(nameOf(run), command)
}

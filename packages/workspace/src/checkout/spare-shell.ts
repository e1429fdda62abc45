import { type Shell, type SpawnOptions, startShell } from '../shell/execute.ts'

const keyOf = ({ sandbox, variables }: SpawnOptions) => JSON.stringify([sandbox, variables])

/** Holds one sandbox that was set up ahead of its command. It must be discarded before the mounts under it change. */
export function spareShell() {
  let held: { key: string; shell: Shell } | undefined

  async function discard() {
    const last = held
    held = undefined
    await last?.shell.discard()
  }

  return {
    discard,
    async fill(spawnOptions: SpawnOptions) {
      held ??= { key: keyOf(spawnOptions), shell: await startShell(spawnOptions) }
    },
    async take(spawnOptions: SpawnOptions): Promise<Shell | undefined> {
      if (held?.key !== keyOf(spawnOptions) || !held.shell.isAlive()) await discard()
      const shell = held?.shell
      held = undefined
      return shell
    },
  }
}

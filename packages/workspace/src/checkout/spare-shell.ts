import { type Setting, type Shell, startShell } from '../shell/execute.ts'

const keyOf = ({ sandbox, variables }: Setting) => JSON.stringify([sandbox, variables])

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
    async fill(setting: Setting) {
      held ??= { key: keyOf(setting), shell: await startShell(setting) }
    },
    async take(setting: Setting): Promise<Shell | undefined> {
      if (held?.key !== keyOf(setting) || !held.shell.isAlive()) await discard()
      const shell = held?.shell
      held = undefined
      return shell
    },
  }
}

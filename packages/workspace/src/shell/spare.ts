import type { Shell } from './execute.ts'

/** Starting a process blocks this thread, so it waits until the step has been recorded and the model asked. */
export const SPARE_AFTER_MS = 50

/** Holds one shell that was started ahead of its command. `key` is all that it was started with. */
export function spareShell() {
  let held: { key: string; shell: Promise<Shell | undefined> } | undefined

  async function take(key?: unknown): Promise<Shell | undefined> {
    const last = held
    held = undefined
    const shell = await last?.shell
    if (last?.key === JSON.stringify(key) && shell?.isAlive()) return shell
    await shell?.discard()
    return undefined
  }

  return {
    take,
    discard: async () => void (await take()),
    /** If `start` fails, the next command starts its own shell, and meets the failure itself. */
    async fill(key: unknown, start: () => Promise<Shell>) {
      held ??= { key: JSON.stringify(key), shell: start().catch(() => undefined) }
      await held.shell
    },
  }
}

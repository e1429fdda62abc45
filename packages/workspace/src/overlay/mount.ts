import { close, constants, fchmodSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** One command's overlay mount, which this process can go on reading after the sandbox has gone. */
export interface Mount {
  /** Takes exactly what the command writes. */
  readonly upper: string
  /** Bubblewrap's arguments, but for the mount point. */
  readonly args: string[]
  /** Takes hold of the mount in a running sandbox. */
  hold(pid: number, at: string): void
  /** The path of the files as the command left them, or null if it never started. */
  merged(): string | null
  /** On unmounting, the kernel syncs the file system that `upper` is on. So this also makes it durable. */
  unmount(): Promise<void>
}

/** `lowers` are in order from the bottom up. */
export function prepareMount(folder: string, lowers: readonly string[]): Mount {
  const [upper, work] = [join(folder, 'upper'), join(folder, 'work')]
  mkdirSync(upper)
  mkdirSync(work)
  let descriptor: number | null = null
  return {
    upper,
    args: [...lowers.flatMap((lower) => ['--overlay-src', lower]), '--overlay', upper, work],
    hold(pid, at) {
      descriptor = openSync(`/proc/${pid}/root${at}`, constants.O_RDONLY | constants.O_DIRECTORY)
    },
    merged() {
      if (descriptor === null) return null
      // The command may have locked its own directory.
      fchmodSync(descriptor, 0o755)
      return `/proc/self/fd/${descriptor}`
    },
    async unmount() {
      const held = descriptor
      descriptor = null
      if (held !== null) await promisify(close)(held)
    },
  }
}

import { closeSync, constants, fchmodSync, mkdirSync, openSync, rmdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import type { Namespace } from '../sandbox/namespace.ts'

/** An overlay in a checkout's namespace. Never write to its layers directly: a write through `root` also reaches watchers. */
export interface Overlay {
  /** Takes exactly what is written. It is not durable until it is synced. */
  readonly upper: string
  /** The mount point, which shows the files only inside the namespace. */
  readonly source: string
  /** The path by which this process reads and writes the files. */
  root(): string
  unmount(): void
}

/** `folder` is a scratch folder, and `lowers` are in order from the bottom up. */
export async function mountOverlay(
  namespace: Namespace,
  folder: string,
  lowers: readonly { root: string }[],
): Promise<Overlay> {
  const [upper, source] = [join(folder, 'upper'), join(folder, 'merged')]
  for (const made of [upper, source, join(folder, 'work')]) mkdirSync(made)
  // Short names, since the options must fit in a page and cannot hold a comma or a colon.
  for (const [index, { root }] of lowers.entries()) symlinkSync(root, join(folder, `${index}`))
  if (lowers.length === 0) mkdirSync(join(folder, '0'))
  const names = [...lowers.keys()].reverse().join(':') || '0'
  // Without `volatile`, each unmount would sync the whole disk.
  const reached = await namespace.mountOverlay(
    folder,
    `lowerdir=${names},upperdir=upper,workdir=work,userxattr,volatile`,
  )
  const descriptor = openSync(reached, constants.O_RDONLY | constants.O_DIRECTORY)
  return {
    upper,
    source,
    root() {
      // A command may have locked its own directory.
      fchmodSync(descriptor, 0o755)
      return `/proc/self/fd/${descriptor}`
    },
    unmount() {
      // Removing a mount point detaches what other namespaces have mounted on it.
      rmdirSync(source)
      closeSync(descriptor)
    },
  }
}

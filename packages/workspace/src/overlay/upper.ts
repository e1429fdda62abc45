import { chmodSync, lstatSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectReader } from '@anabranch/core'
import { below, EMPTY_TREE, readListing } from '@anabranch/trees'
import { ifPresent, namesIn, statOf } from '../disk/entries.ts'
import { isWhiteout, type Layered } from '../layers/layered.ts'

/** The directories that a command removed and made again, found by what the mount no longer shows in them. */
export async function findOpaque(upper: string, merged: string, beneath: Layered): Promise<string[]> {
  const opaque: string[] = []
  async function visit(directory: string) {
    await pace()
    const written = ifPresent(() => readdirSync(join(upper, directory), { withFileTypes: true }))
    if (!written) return
    const names = new Set(written.map(({ name }) => name))
    // Any one name from beneath tells, since an opaque directory hides them all.
    const isFromBeneath = (name: string) => !names.has(name) && !name.includes('\uFFFD')
    const shown =
      directory === '' ||
      namesIn(join(merged, directory)).some(isFromBeneath) ||
      !beneath.names(directory).some((name) => isFromBeneath(name) && beneath.find(below(directory, name)))
    if (!shown) return void opaque.push(directory)
    for (const entry of written) {
      const path = below(directory, entry.name)
      if (entry.isDirectory() && beneath.find(path)?.stats.isDirectory())
        await unlocked(join(merged, path), () => visit(path))
    }
  }
  await visit('')
  return opaque
}

/** A command may have taken away its own right to list a directory. */
async function unlocked(directory: string, work: () => Promise<void>) {
  const { mode } = lstatSync(directory)
  if ((mode & 0o500) === 0o500) return work()
  chmodSync(directory, mode | 0o500)
  await work().finally(() => chmodSync(directory, mode))
}

const MAX_ENTRIES = 64

/** Whether a small upper layer holds nothing but the change from one tree to another. */
export function holdsOnlyTracked(objects: ObjectReader, upper: string, before: Hash, after: Hash): boolean {
  let entries = 0
  const holds = (directory: string, from: Hash, to: Hash): boolean => {
    const [earlier, later] = [readListing(objects, from), readListing(objects, to)]
    return readdirSync(directory).every((name) => {
      const [stats, was, is] = [statOf(join(directory, name)), earlier.get(name), later.get(name)]
      if (!stats || ++entries > MAX_ENTRIES) return false
      const inner = was?.type === 'directory' ? was.hash : null
      if (stats.isDirectory())
        return is?.type === 'directory' && holds(join(directory, name), inner ?? EMPTY_TREE, is.hash)
      const file = isWhiteout(stats) ? was : is
      return !inner && file !== undefined && file.type !== 'directory'
    })
  }
  return holds(upper, before, after)
}

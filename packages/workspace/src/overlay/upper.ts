import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectReader } from '@anabranch/core'
import { below, entryAt, isFileIn } from '@anabranch/trees'
import { ifVisible, statOf } from '../disk/entries.ts'
import { isWhiteout, type Layered } from '../layers/layered.ts'

/** The directories that a command removed and made again, found by what the mount no longer shows in them. */
export async function findOpaque(upper: string, merged: string, beneath: Layered): Promise<string[]> {
  const opaque: string[] = []
  const directories = ['']
  for (const directory of directories) {
    await pace()
    const written = ifVisible(() => readdirSync(join(upper, directory), { withFileTypes: true }))
    const names = new Set(written?.map(({ name }) => name))
    // Any one name from beneath tells, since an opaque directory hides them all.
    const witness = beneath
      .names(directory)
      .find((name) => !names.has(name) && !name.includes('\uFFFD') && beneath.find(below(directory, name)))
    const shown =
      directory === '' ||
      !written ||
      witness === undefined ||
      ifVisible(() => statOf(join(merged, directory, witness)))
    if (!shown) opaque.push(directory)
    for (const entry of shown ? (written ?? []) : []) {
      const path = below(directory, entry.name)
      if (entry.isDirectory() && beneath.find(path)?.stats.isDirectory()) directories.push(path)
    }
  }
  return opaque
}

const MAX_ENTRIES = 64

/** Whether a small upper layer holds nothing but the change from one tree to another. */
export function holdsOnlyTracked(objects: ObjectReader, upper: string, before: Hash, after: Hash): boolean {
  const paths = readdirSync(upper)
  for (const path of paths) {
    const stats = statOf(join(upper, path))
    if (!stats || paths.length > MAX_ENTRIES) return false
    if (stats.isDirectory()) {
      if (entryAt(objects, after, path)?.type !== 'directory') return false
      for (const name of readdirSync(join(upper, path))) paths.push(below(path, name))
    } else if (!isFileIn(objects, isWhiteout(stats) ? before : after, path)) return false
    else if (entryAt(objects, before, path)?.type === 'directory') return false
  }
  return true
}

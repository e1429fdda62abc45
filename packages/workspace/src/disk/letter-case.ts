import { statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { AnabranchError, type Hash, type ObjectReader } from '@anabranch/core'
import { below, readListing } from '@anabranch/trees'
import { ifPresent } from './entries.ts'

// A tree tells `readme.md` from `README.md`. A Mac's disk, as a rule, does not.

/** Of the disk that holds a folder whose name is in lower case. */
export function ignoresCase(folder: string): boolean {
  const upperCased = ifPresent(() => statSync(join(dirname(folder), basename(folder).toUpperCase())))
  return upperCased?.ino === statSync(folder).ino
}

const folded = (name: string) => name.normalize().toLowerCase()

/** The file or directory of a tree that such a disk would take for this path, or for a directory above it. */
export function twinIn(objects: ObjectReader, tree: Hash, path: string): string | null {
  let directory = ''
  let hash = tree
  for (const name of path.split('/')) {
    const listing = readListing(objects, hash)
    const entry = listing.get(name)
    if (!entry) {
      const twin = [...listing.keys()].find((other) => folded(other) === folded(name))
      return twin === undefined ? null : below(directory, twin)
    }
    if (entry.type !== 'directory') break
    directory = below(directory, name)
    hash = entry.hash
  }
  return null
}

export const namesClash = (path: string, hint: string) =>
  new AnabranchError(
    'names-clash',
    `${path} differs from another name only in case or in how an accent is spelled, and this disk cannot hold both.`,
    { hint, kind: 'conflict' },
  )

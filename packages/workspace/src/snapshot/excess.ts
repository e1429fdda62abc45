import { counted, formatBytes } from '@anabranch/core'
import { pace } from '../disk/pace.ts'
import { ancestorsOf, below } from '../disk/paths.ts'
import { isLarge } from '../tree/chunks.ts'
import { isLeftOut, type Listing, readListing } from '../tree/listing.ts'
import { describeLimit } from './limits.ts'
import type { FoundDirectory, FoundFile, Walk, WalkRequest } from './walk.ts'

interface Tally {
  files: number
  bytes: number
}

/** A file or folder that the tracked tree does not have. */
interface Addition extends Tally {
  readonly parent: FoundDirectory
  readonly name: string
  readonly wasLeftOut: boolean
}

const tallyFile = (file: FoundFile): Tally => ({ files: 1, bytes: isLarge(file) ? 0 : file.size })

function tally(directory: FoundDirectory, total: Tally = { files: 0, bytes: 0 }): Tally {
  total.files += directory.files.size
  for (const file of directory.files.values()) if (!isLarge(file)) total.bytes += file.size
  for (const inner of directory.directories.values()) tally(inner, total)
  return total
}

async function additionsIn({ objects, tracked }: WalkRequest, root: FoundDirectory): Promise<Addition[]> {
  const additions: Addition[] = []
  const pending: [FoundDirectory, Listing][] = [[root, readListing(objects, tracked)]]
  for (const [parent, listing] of pending) {
    await pace()
    const add = (name: string, size: Tally) =>
      additions.push({ parent, name, wasLeftOut: isLeftOut(listing.get(name)), ...size })
    for (const [name, file] of parent.files) {
      if (!listing.has(name) || isLeftOut(listing.get(name))) add(name, tallyFile(file))
    }
    for (const [name, inner] of parent.directories) {
      const entry = listing.get(name)
      if (entry?.type === 'directory') pending.push([inner, readListing(objects, entry.hash)])
      else add(name, tally(inner))
    }
  }
  return additions
}

/** Brings a walk within the limits by leaving out the largest new folders, so that the rest of the work is kept. */
export async function leaveOutExcess(request: WalkRequest, walk: Walk): Promise<Walk> {
  const { limits } = request
  const total = tally(walk.root)
  if (total.files <= limits.files && total.bytes <= limits.bytes) return walk
  const additions = new Set(await additionsIn(request, walk.root))
  const notices = [...walk.notices]
  const dropped = new Set<string>()
  for (const measure of ['files', 'bytes'] as const) {
    const { limit, variable } = describeLimit(limits, measure)
    const inOrder = [...additions].sort(
      (a, b) => Number(b.wasLeftOut) - Number(a.wasLeftOut) || b[measure] - a[measure],
    )
    for (const addition of inOrder) {
      if (total[measure] <= limits[measure]) break
      if (addition[measure] === 0) continue
      const { parent, name, files, bytes } = addition
      const path = below(parent.path, name)
      const shown = parent.directories.delete(name) ? `${path}/` : path
      parent.files.delete(name)
      parent.leftOut.set(name, { reason: 'project-too-large', stamp: '' })
      additions.delete(addition)
      dropped.add(path)
      total.files -= files
      total.bytes -= bytes
      notices.push({
        code: 'project-too-large',
        message: `${shown} (${counted(files, 'file')}, ${formatBytes(bytes)}) is not recorded, since it takes the project past ${limit}. Commands still see it. Add /${shown} to .gitignore, or remove it: until then this branch cannot be applied. ${variable} raises the limit.`,
        path,
      })
    }
  }
  const outside = walk.untracked.filter((path) => !ancestorsOf(path).some((folder) => dropped.has(folder)))
  const ordinary = walk.ordinary && dropped.size === 0
  return { ...walk, notices, ordinary, fileCount: total.files, untracked: [...outside, ...dropped] }
}

import { pace } from '@anabranch/concurrency'
import { counted, formatBytes, type Hash, type ObjectReader } from '@anabranch/core'
import {
  ancestorsOf,
  below,
  type Entry,
  isLarge,
  isLeftOut,
  type Listing,
  readListing,
} from '@anabranch/trees'
import { describeLimit } from './limits.ts'
import type { FoundDirectory, Walk, WalkRequest } from './walk.ts'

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

const tallyFile = (file: { size: number }): Tally => ({ files: 1, bytes: isLarge(file) ? 0 : file.size })

function tally(directory: FoundDirectory, total: Tally = { files: 0, bytes: 0 }): Tally {
  total.files += directory.files.size
  for (const file of directory.files.values()) if (!isLarge(file)) total.bytes += file.size
  for (const inner of directory.directories.values()) tally(inner, total)
  return total
}

/** By a directory's hash, so that a command pays only for the directories that it changed. */
const tallies = new Map<Hash, Tally>()
const MOST_TALLIES = 100_000

async function tallyEntries(
  objects: ObjectReader,
  entries: Iterable<Entry>,
  total: Tally = { files: 0, bytes: 0 },
) {
  for (const entry of entries) {
    if (isLeftOut(entry)) continue
    const { files, bytes } =
      entry.type === 'directory' ? await tallyTree(objects, entry.hash) : tallyFile(entry)
    total.files += files
    total.bytes += bytes
  }
  return total
}

async function tallyTree(objects: ObjectReader, tree: Hash): Promise<Tally> {
  await pace()
  const total = tallies.get(tree) ?? (await tallyEntries(objects, readListing(objects, tree).values()))
  if (tallies.size >= MOST_TALLIES) tallies.clear()
  tallies.set(tree, total)
  return total
}

/** What the walk did not look at, since the command did not write it. */
function* keptIn(directory: FoundDirectory): Generator<Entry> {
  yield* directory.kept.values()
  for (const inner of directory.directories.values()) yield* keptIn(inner)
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
  if (request.isProject || walk.fileCount === 0) return walk
  const total = await tallyEntries(request.objects, keptIn(walk.root), tally(walk.root))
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

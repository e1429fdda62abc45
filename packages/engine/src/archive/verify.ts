// Runs in the worker. An archive may come from anyone, so all of it is checked before any of it is stored.

import { createHash } from 'node:crypto'
import { inflateRawSync } from 'node:zlib'
import { imagesIn } from '@anabranch/conversation'
import type { Hash, StepContent, StepId, StepRecord } from '@anabranch/core'
import { blockSchema, settingsSchema } from '@anabranch/core/api'
import { stepChecksum } from '@anabranch/store'
import { hashBytes, listChunks } from '@anabranch/store/codec'
import { type InputFile, LIMITS, nestsDeeperThan, parseJson, tooLarge } from '@anabranch/transcripts'
import { EMPTY_TREE, isLarge, type Listing, readListing } from '@anabranch/trees'
import * as z from 'zod'
import { ifSound } from '../upkeep/references.ts'
import type { ArchiveRecord, RecordValues } from './format.ts'
import { type ArchivedObject, damagedArchive, readArchive } from './read.ts'
import { type Reference, referencesOf } from './references.ts'

/** A few listings that name one another twice can describe a tree without end. */
const MAX_TREE_ENTRIES = 5_000_000

const KNOWN_BLOCKS: readonly string[] = blockSchema.options.map((option) => option.shape.type.value)

/** A reply is stored as it came, so it may hold kinds of block that we have no schema for. */
const contentSchema = z.object({
  blocks: z.array(
    z.union([blockSchema, z.object({ type: z.string().refine((type) => !KNOWN_BLOCKS.includes(type)) })]),
  ),
})

/** All that an object stands for: for a listing, the whole tree under it. */
interface Extent {
  readonly bytes: number
  readonly entries: number
  readonly depth: number
}

/** The chunks since the last list of chunks. */
const noChunks = () => ({ hashes: [] as Hash[], size: 0, whole: createHash('sha256') })

/** Returns the archive's run. */
export async function verifyArchive(
  file: InputFile,
  onBytes: (count: number) => void,
): Promise<RecordValues['run']> {
  const objects = new Map<string, Extent>([[`listing ${EMPTY_TREE}`, { bytes: 0, entries: 0, depth: 0 }]])
  const steps = new Map<StepId, { checksum: Hash; depth: number }>()
  const branches = new Set<string>()
  const parents = new Set<string | null>()
  let run: RecordValues['run'] | undefined
  let isShown = false
  let unpacked = 0
  let line = 0
  let chunks = noChunks()

  function insist(condition: unknown, fault: string): asserts condition {
    if (!condition) throw damagedArchive(file, line, fault)
  }

  function need([role, hash]: Reference): Extent {
    const extent = objects.get(`${role} ${hash}`)
    insist(extent, `object ${hash} is missing`)
    return extent
  }

  function checkListing(listing: Listing): Extent {
    const total = { bytes: 0, entries: 0, depth: 0 }
    for (const [name, entry] of listing) {
      insist(name.toLowerCase() !== '.git', "a tree holds git's own files")
      const extent = need([entry.type === 'directory' ? 'listing' : 'data', entry.hash])
      insist(entry.type === 'directory' || entry.size === extent.bytes, `${name} has the wrong size`)
      total.bytes += extent.bytes
      total.entries += extent.entries + 1
      total.depth = Math.max(total.depth, extent.depth + 1)
    }
    if (total.bytes > LIMITS.archiveBytes) throw tooLarge(`A tree in ${file.name}`, LIMITS.archiveBytes)
    insist(
      total.entries <= MAX_TREE_ENTRIES && total.depth <= LIMITS.nesting,
      'a tree is too large or too deep',
    )
    return total
  }

  function checkChunkList({ role, hash, size, data }: ArchivedObject): Extent {
    const { hashes, size: seen, whole } = chunks
    chunks = noChunks()
    const isListed = Buffer.compare(data, listChunks(hash, hashes).data) === 0
    insist(
      role === 'data' && isListed && size === seen && isLarge({ size }) && whole.digest('hex') === hash,
      `object ${hash} is not whole`,
    )
    return { bytes: size, entries: 0, depth: 0 }
  }

  function checkObject(object: ArchivedObject): Extent {
    if (object.encoding === 'chunks') return checkChunkList(object)
    unpacked += object.size
    if (unpacked > LIMITS.archiveBytes) throw tooLarge(file.name, LIMITS.archiveBytes)
    const bytes = unpack(object)
    insist(
      bytes?.length === object.size && hashBytes(bytes) === object.hash,
      `object ${object.hash} is not whole`,
    )
    const extent = { bytes: object.size, entries: 0, depth: 0 }
    if (object.role === 'chunk') {
      insist(!isLarge(object), 'a chunk is too large')
      chunks.hashes.push(object.hash)
      chunks.size += object.size
      chunks.whole.update(bytes)
    }
    if (object.role === 'data' || object.role === 'chunk') return extent
    if (object.role === 'listing') {
      const listing = ifSound(() => readListing({ read: () => bytes }, object.hash))
      insist(listing, 'a directory has an entry that is not a plain name')
      return checkListing(listing)
    }
    const text = bytes.length > LIMITS.lineBytes ? '' : Buffer.from(bytes).toString()
    const value = nestsDeeperThan(text, LIMITS.nesting) ? undefined : parseJson(text)
    const schema = object.role === 'content' ? contentSchema : settingsSchema
    insist(schema.safeParse(value).success, `object ${object.hash} is not valid ${object.role}`)
    if (object.role === 'content')
      for (const hash of imagesIn((value as StepContent).blocks)) need(['data', hash])
    return extent
  }

  function needSteps(...ids: (StepId | null)[]) {
    for (const id of ids) insist(id === null || steps.has(id), `step ${id} is missing`)
  }

  function checkStep(step: StepRecord) {
    insist(!steps.has(step.id), `step ${step.id} is there twice`)
    needSteps(step.parent, step.base, ...step.merged)
    const parent = step.parent ? steps.get(step.parent) : undefined
    const isIntact = step.checksum === stepChecksum(step, parent?.checksum ?? null)
    insist(isIntact && step.depth === (parent?.depth ?? 0) + 1, `step ${step.id} does not match its checksum`)
    steps.set(step.id, { checksum: step.checksum, depth: step.depth })
  }

  function checkRecord(record: ArchiveRecord) {
    const { type, value } = record
    insist((type === 'run') === (run === undefined), 'an archive holds one run, before its other records')
    if (type === 'run') run = value
    insist(!('run' in value) || value.run === run?.id, 'a record belongs to another run')
    for (const reference of referencesOf(record)) need(reference)
    if (type === 'step') checkStep(value)
    else if (type === 'merge') needSteps(...value.sources.map(({ head }) => head), value.landed?.step ?? null)
    else if (type === 'branch') {
      needSteps(value.head, value.forkedFrom)
      parents.add(value.parent)
      // A parent comes before its forks, which also rules out a circle.
      insist(!branches.has(value.id) && !parents.has(value.id), `branch ${value.id} is out of order`)
      branches.add(value.id)
      isShown ||= !value.hidden
    } else if (type !== 'run' && type !== 'spend') needSteps(value.step)
  }

  for await (const item of readArchive(file, onBytes)) {
    line = item.line
    if (item.type === 'object') objects.set(`${item.value.role} ${item.value.hash}`, checkObject(item.value))
    else checkRecord(item)
  }
  insist(run && isShown, 'it holds no branch')
  return run
}

/** Never unpacks more than the size that was stated. */
function unpack({ encoding, data, size }: ArchivedObject): Uint8Array | undefined {
  try {
    return encoding === 'raw' ? data : inflateRawSync(data, { maxOutputLength: Math.max(size, 1) })
  } catch {
    return undefined
  }
}

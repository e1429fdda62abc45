import { createHash } from 'node:crypto'
import { promisify } from 'node:util'
import { inflateRaw } from 'node:zlib'
import { pace } from '@anabranch/concurrency'
import { imagesIn } from '@anabranch/conversation'
import {
  type Hash,
  isThinking,
  type PreparedObject,
  type StepContent,
  type StepId,
  type StepRecord,
  VERSION,
} from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { stepChecksum } from '@anabranch/store'
import { damage, openPrepared, prepareObject } from '@anabranch/store/codec'
import { ARCHIVE_MARK } from '@anabranch/transcripts'
import {
  EMPTY_TREE,
  type Entry,
  isLarge,
  readChunks,
  readListing,
  splitIntoChunks,
  stageObjects,
  writeListing,
} from '@anabranch/trees'
import { ARCHIVE_VERSION, type ArchiveRecord, PIECE_BYTES, type Role } from '../archive/format.ts'
import { referencesOf } from '../archive/references.ts'
import type { Secrets } from './secrets.ts'

const LARGE_BYTES = 256 * 1024
const LONGEST_KEY_BYTES = 16 * 1024

/** Inflates and verifies an object: a large one off the main thread. */
async function open(object: PreparedObject): Promise<Uint8Array> {
  if (object.data.length < LARGE_BYTES) return openPrepared(object)
  const bytes =
    object.encoding === 'raw' ? object.data : await promisify(inflateRaw)(object.data).catch(() => null)
  const hash =
    bytes && Buffer.from(await crypto.subtle.digest('SHA-256', new Uint8Array(bytes))).toString('hex')
  if (bytes && hash === object.hash) return bytes
  throw damage('damaged-object', `Object ${object.hash} does not match its checksum.`)
}

/** The end of each chunk waits for the next, since a key may lie across the two. */
async function* withoutKeys(chunks: AsyncIterable<Uint8Array>, secrets: Secrets): AsyncGenerator<Uint8Array> {
  let tail: Uint8Array = new Uint8Array()
  for await (const chunk of chunks) {
    const clean = secrets.fromBytes(Buffer.concat([tail, chunk]), false)
    yield clean.subarray(0, -LONGEST_KEY_BYTES)
    tail = clean.subarray(-LONGEST_KEY_BYTES)
  }
  yield tail
}

/** Writes a run's archive, line by line. Where a secret is taken out, hashes and checksums are made anew. */
export async function writeArchive(
  { store }: Records,
  records: readonly ArchiveRecord[],
  secrets: Secrets,
  write: (text: string) => Promise<void>,
) {
  const { objects } = secrets
  const checksum = createHash('sha256')
  const written = new Map<string, { hash: Hash; size: number }>()
  /** The objects that were changed, with the hashes that they now have. */
  const renamed = new Map<string, Hash>()
  /** Kept apart, since a whole tree loses files that the same listing keeps at another path. */
  const publicTrees = new Map<string, Hash>()
  const sealed = new Map<StepId | null, { checksum: Hash; isEdited: boolean; lacksLog: boolean }>()

  async function put(entry: object) {
    const line = `${JSON.stringify(entry)}\n`
    checksum.update(line)
    await write(line)
    await pace()
  }

  async function putBytes(role: Role, bytes: Uint8Array, stored: PreparedObject, isChanged: boolean) {
    const object = isChanged ? prepareObject(bytes) : stored
    return written.get(`${role} ${object.hash}`) ?? putPrepared(role, object, bytes.length)
  }

  async function putPrepared(role: Role, { hash, encoding, data }: PreparedObject, size: number) {
    const all = Buffer.from(data.buffer, data.byteOffset, data.length)
    for (let at = 0; at === 0 || at < all.length; at += PIECE_BYTES) {
      const more = at + PIECE_BYTES < all.length || undefined
      const base64 = all.toString('base64', at, at + PIECE_BYTES)
      await put({ type: 'object', role, hash, size, encoding, base64, more })
    }
    const object = { hash, size }
    written.set(`${role} ${hash}`, object)
    return object
  }

  async function putLarge(hash: Hash) {
    const clean = withoutKeys(readChunks(objects, hash), secrets)
    // Without its keys it may no longer be large, and only a large file is stored in chunks.
    const waiting: { object: PreparedObject; size: number }[] = []
    let seen = 0
    const { list, size } = await splitIntoChunks(clean, async (chunk) => {
      waiting.push({ object: await chunk.prepare(), size: chunk.size })
      seen += chunk.size
      if (!isLarge({ size: seen })) return
      for (const { object, size } of waiting.splice(0)) await putPrepared('chunk', object, size)
    })
    if (isLarge({ size })) return putPrepared('data', list, size)
    return putBytes('data', Buffer.concat(waiting.map(({ object }) => openPrepared(object))), list, true)
  }

  async function putWhole(role: Role, stored: PreparedObject, isOutput: boolean) {
    const bytes = await open(stored)
    const clean =
      role === 'listing'
        ? await cleanListing(stored.hash, bytes)
        : role === 'settings'
          ? secrets.fromSettings(bytes)
          : secrets.fromBytes(bytes, isOutput)
    return putBytes(role, clean, stored, Buffer.compare(clean, bytes) !== 0)
  }

  async function cleanListing(hash: Hash, bytes: Uint8Array): Promise<Uint8Array> {
    const listing = new Map<string, Entry>()
    for (const [name, entry] of readListing({ read: () => bytes }, hash)) {
      listing.set(name, {
        ...entry,
        ...(await putObject(entry.type === 'directory' ? 'listing' : 'data', entry.hash)),
      })
    }
    const staged = stageObjects()
    return staged.read(writeListing(staged, listing))
  }

  /** `isOutput`: text from a command or a model, as opposed to a file, whose sample keys are left alone. */
  async function putObject(role: Role, hash: Hash, isOutput = false): Promise<{ hash: Hash; size: number }> {
    if (role === 'listing' && hash === EMPTY_TREE) return { hash, size: 0 }
    const known = written.get(`${role} ${renamed.get(hash) ?? hash}`)
    if (known) return known
    const stored = objects.readPrepared(hash)
    const object = await (stored.encoding === 'chunks' ? putLarge(hash) : putWhole(role, stored, isOutput))
    if (object.hash !== hash) renamed.set(hash, object.hash)
    return object
  }

  async function putTree(tree: Hash) {
    const { hash } = await putObject('listing', await secrets.fromTree(tree))
    if (hash !== tree) publicTrees.set(tree, hash)
  }

  /** Thinking is signed together with all before it, so it goes from the first edited step on. */
  async function putContent(step: StepRecord, followsEdit: boolean): Promise<Hash> {
    const stored = objects.readPrepared(step.content)
    const original = await open(stored)
    const content: StepContent = JSON.parse(new TextDecoder().decode(original))
    const clean = secrets.fromContent(step, content)
    for (const hash of imagesIn(clean.blocks)) await putObject('data', hash)
    const isSame = JSON.stringify(clean) === JSON.stringify(content)
    if (isSame && !(followsEdit && clean.blocks.some(isThinking))) {
      return (await putBytes('content', original, stored, false)).hash
    }
    const edited = JSON.stringify({ ...clean, blocks: clean.blocks.filter((block) => !isThinking(block)) })
    return (await putBytes('content', Buffer.from(edited), stored, true)).hash
  }

  /** An agent cannot go on from a log that was edited, so a log goes in as it is or not at all. */
  async function putLog(hash: Hash): Promise<boolean> {
    const stored = objects.readPrepared(hash)
    const bytes = await open(stored)
    if (!secrets.isPublic(JSON.parse(new TextDecoder().decode(bytes)))) return false
    await putBytes('data', bytes, stored, false)
    return true
  }

  const cleaned = <Value>(value: Value) =>
    secrets.fromValue(value, (hash) => publicTrees.get(hash) ?? renamed.get(hash))

  async function cleanStep(step: StepRecord): Promise<StepRecord> {
    const parent = sealed.get(step.parent)
    const followsEdit = Boolean(parent?.isEdited) || renamed.has(step.settings)
    const content = await putContent(store.steps.get(step.id), followsEdit)
    const isEdited = followsEdit || content !== step.content
    const { log } = step.detail
    const lacksLog = isEdited || Boolean(parent?.lacksLog) || (log !== undefined && !(await putLog(log)))
    // Ignored files stay behind, and so does the name of the layers that hold them.
    const clean = { ...cleaned(step), detail: { ...cleaned(step.detail) }, content, layers: null }
    if (lacksLog) delete clean.detail.log
    const seal = stepChecksum(clean, parent?.checksum ?? null)
    sealed.set(step.id, { checksum: seal, isEdited, lacksLog })
    return { ...clean, checksum: seal }
  }

  await put({ type: ARCHIVE_MARK, version: ARCHIVE_VERSION, writtenBy: VERSION })
  const lines: ArchiveRecord[] = []
  for (const record of records) {
    for (const [role, hash] of referencesOf(record)) {
      if (role === 'listing') await putTree(hash)
      else if (role !== 'content' && !(record.type === 'step' && hash === record.value.detail.log))
        await putObject(role, hash, true)
    }
    lines.push(
      record.type === 'step' ? { type: 'step', value: await cleanStep(record.value) } : cleaned(record),
    )
    await pace()
  }
  for (const line of lines) await put(line)
  await put({ type: 'end', sha256: checksum.copy().digest('hex') })
}

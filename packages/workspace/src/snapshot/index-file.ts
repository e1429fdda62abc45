import { readFileSync, statSync } from 'node:fs'
import { pace } from '@anabranch/concurrency'
import { parentOf } from '@anabranch/trees'
import { LRUCache } from 'lru-cache'
import { ifPresent } from '../disk/entries.ts'
import { stampOf } from './stat-cache.ts'

// The index is parsed here because git would obey the repository's config, which an agent can write.
// The format is described in `man gitformat-index`.

export interface Index {
  /** The names of the tracked files and submodules in each directory. Every directory above one is a key. */
  readonly names: ReadonlyMap<string, ReadonlySet<string>>
  /** The files and whole directories that git does not expect on disk. */
  readonly skipped: ReadonlySet<string>
}

/** Where a file of a git directory is on disk, or null. */
export type GitFiles = (name: string) => string | null

const MAX_BYTES = 256 * 1024 * 1024
const STAT_BYTES = 40
const EXTENDED_FLAG = 0x4000
const SKIP_WORKTREE_FLAG = 0x4000

const parsed = new LRUCache<string, Index>({ max: 64, maxSize: 64 * 1024 * 1024 })

function statsOfFile(place: string | null) {
  const stats = place === null ? null : ifPresent(() => statSync(place))
  if (stats && (!stats.isFile() || stats.size > MAX_BYTES)) throw new Error('it is no ordinary file')
  return stats
}

/** Empty where there is none. Reading a pipe would never end, so only an ordinary file is opened. */
export const bytesOfFile = (place: string | null) =>
  place !== null && statsOfFile(place) ? readFileSync(place) : Buffer.alloc(0)

/** `starts` has the offset of each path's entry. */
export async function parseIndex(bytes: Buffer, idBytes: number) {
  const version = bytes.toString('latin1', 0, 4) === 'DIRC' ? bytes.readUInt32BE(4) : 0
  if (version < 2 || version > 4) throw new Error('its format is not known')
  const paths: string[] = []
  const starts: number[] = []
  const skipped = new Set<string>()
  let at = 12
  let path = Buffer.alloc(0)
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    if (left % 1024 === 0) await pace()
    const start = at
    at += STAT_BYTES + idBytes
    const isExtended = bytes.readUInt16BE(at) & EXTENDED_FLAG
    const isSkipped = isExtended && bytes.readUInt16BE(at + 2) & SKIP_WORKTREE_FLAG
    at += isExtended ? 4 : 2
    // Version 4 first says how many bytes to drop from the previous path, and has no padding.
    let dropped = -1
    for (let more = version === 4; more; more = bytes.readUInt8(at++) > 127)
      dropped = (dropped + 1) * 128 + (bytes.readUInt8(at) & 127)
    const end = bytes.indexOf(0, at)
    if (end < 0) throw new Error('it is cut short')
    if (version === 4)
      path = Buffer.concat([path.subarray(0, path.length - dropped), bytes.subarray(at, end)])
    if (Math.max(path.length, end - at) > 4096) throw new Error('a path in it is too long')
    const text = version === 4 ? path.toString() : bytes.toString('utf8', at, end)
    paths.push(text)
    starts.push(start)
    if (isSkipped) skipped.add(text.replace(/\/$/, ''))
    at = version === 4 ? end + 1 : start + ((end - start) & ~7) + 8
  }
  for (; at + 8 + idBytes <= bytes.length; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (bytes.toString('latin1', at, at + 4) === 'link')
      return { paths, starts, skipped, link: bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at + 4)) }
  }
  return { paths, starts, skipped, link: null }
}

/** The items whose bit is not set in an EWAH bitmap: runs of equal words, each followed by literal words. */
function withoutMarked<T>(items: T[], bitmap: Buffer): T[] {
  const marked = new Uint8Array(items.length)
  const wordAt = (index: number) => bitmap.readBigUInt64BE(8 + index * 8)
  for (let index = 0, bit = 0; index < bitmap.readUInt32BE(4); ) {
    const run = wordAt(index++)
    const length = Number((run >> 1n) & 0xffffffffn) * 64
    marked.fill(Number(run & 1n), bit, bit + length)
    bit += length
    for (let literals = run >> 33n; literals > 0n; literals--) {
      const word = wordAt(index++)
      for (let shift = 0n; shift < 64n; shift++) marked[bit++] = Number((word >> shift) & 1n)
    }
  }
  return items.filter((_, index) => !marked[index])
}

export const idBytesOf = (files: GitFiles) =>
  /^\s*objectformat\s*=\s*sha256/im.test(bytesOfFile(files('config')).toString()) ? 32 : 20

async function entriesIn(files: GitFiles) {
  const idBytes = idBytesOf(files)
  const { paths, skipped, link } = await parseIndex(bytesOfFile(files('index')), idBytes)
  const id = link?.toString('hex', 0, idBytes) ?? ''
  if (!link || /^0+$/.test(id)) return { paths, skipped }
  // A split index lists what it adds to a shared one, and marks what it deletes from it.
  const shared = await parseIndex(bytesOfFile(files(`sharedindex.${id}`)), idBytes)
  return { paths: [...paths, ...withoutMarked(shared.paths, link.subarray(idBytes))], skipped }
}

/** Parses an index only when it has changed. Rejects if it is damaged. */
export async function readIndex(files: GitFiles): Promise<Index> {
  const stats = statsOfFile(files('index'))
  if (!stats) return { names: new Map(), skipped: new Set() }
  const stamp = stampOf(stats, Date.now())
  const known = stamp === null ? undefined : parsed.get(stamp)
  if (known) return known
  const names = new Map([['', new Set<string>()]])
  const { paths, skipped } = await entriesIn(files)
  for (const [count, path] of paths.entries()) {
    if (count % 1024 === 0) await pace()
    // These stand for an entry of the shared index, or for a folder outside a sparse checkout.
    if (path === '' || path.endsWith('/')) continue
    const directory = parentOf(path)
    for (let above = directory; !names.has(above); above = parentOf(above)) names.set(above, new Set())
    names.get(directory)?.add(path.slice(path.lastIndexOf('/') + 1))
  }
  if (stamp !== null) parsed.set(stamp, { names, skipped }, { size: stats.size })
  return { names, skipped }
}

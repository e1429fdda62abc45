import { AnabranchError, type Hash, type ObjectReader, type ObjectStore } from '@anabranch/core'
import { hashBytes } from './objects.ts'

/** A file's object is its bytes, and a symlink's is its target. */
export interface FileEntry {
  readonly type: 'file' | 'executable' | 'symlink'
  readonly hash: Hash
  readonly size: number
  /** What is at this path could not be recorded. The object is a note that says why, and not its content. */
  readonly leftOut?: true
}

export interface DirectoryEntry {
  readonly type: 'directory'
  readonly hash: Hash
}

export type Entry = FileEntry | DirectoryEntry

/** One directory, in name order. As in git, an empty directory is not recorded. */
export type Listing = ReadonlyMap<string, Entry>

const TYPES = ['file', 'executable', 'symlink', 'directory', 'left-out'] as const
// Each entry is its type (1 byte), hash (32), size (4), name and a NUL.
const HEADER_BYTES = 37

export const EMPTY_TREE = hashBytes(new Uint8Array())

export const isLegalName = (name: string) =>
  name !== '' && name !== '.' && name !== '..' && !/[/\0]/.test(name)

export const isLeftOut = (entry: Entry | null | undefined): entry is FileEntry & { leftOut: true } =>
  entry?.type !== 'directory' && entry?.leftOut === true

export const fileOf = (entry?: Entry | null) => (entry?.type === 'directory' ? null : (entry ?? null))

/** Nothing is below a file, or below a missing entry. */
export const subtreeOf = (entry?: Entry | null) => (entry?.type === 'directory' ? entry.hash : EMPTY_TREE)

export function readListing(objects: ObjectReader, tree: Hash): Listing {
  const listing = new Map<string, Entry>()
  if (tree === EMPTY_TREE) return listing
  const stored = objects.read(tree)
  const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.byteLength)
  for (let at = 0; at < bytes.length; ) {
    const type = TYPES[bytes.readUInt8(at)]
    const end = bytes.indexOf(0, at + HEADER_BYTES)
    const name = bytes.toString('utf8', at + HEADER_BYTES, end)
    // A tree may come from someone else's archive, and its names become paths on disk.
    if (!type || end < 0 || !isLegalName(name) || listing.has(name)) {
      throw new AnabranchError('damaged-object', `Object ${tree} is not a valid directory listing.`, {
        hint: 'Restore the data folder from a backup, or fork from a step that does not need it.',
        kind: 'internal',
      })
    }
    const hash = bytes.toString('hex', at + 1, at + 33) as Hash
    const size = bytes.readUInt32BE(at + 33)
    if (type === 'left-out') listing.set(name, { type: 'file', hash, size, leftOut: true })
    else listing.set(name, type === 'directory' ? { type, hash } : { type, hash, size })
    at = end + 1
  }
  return listing
}

export function writeListing(objects: Pick<ObjectStore, 'write'>, listing: Listing): Hash {
  const entries = [...listing].sort(([a], [b]) => (a < b ? -1 : 1))
  const bytes = Buffer.alloc(
    entries.reduce((sum, [name]) => sum + HEADER_BYTES + Buffer.byteLength(name) + 1, 0),
  )
  let at = 0
  for (const [name, entry] of entries) {
    bytes.writeUInt8(TYPES.indexOf(isLeftOut(entry) ? 'left-out' : entry.type), at)
    bytes.write(entry.hash, at + 1, 'hex')
    bytes.writeUInt32BE(entry.type === 'directory' ? 0 : entry.size, at + 33)
    at += HEADER_BYTES + bytes.write(name, at + HEADER_BYTES) + 1
  }
  return bytes.length === 0 ? EMPTY_TREE : objects.write(bytes)
}

export const sameEntry = (a: Entry | null | undefined, b: Entry | null | undefined) =>
  a?.type === b?.type && a?.hash === b?.hash

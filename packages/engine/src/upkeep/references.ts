import { imagesIn } from '@anabranch/conversation'
import {
  AnabranchError,
  type Hash,
  type ObjectReader,
  type ObjectStore,
  type StepContent,
} from '@anabranch/core'
import { chunksOf } from '@anabranch/store/codec'
import { isLarge, type Listing, readListing } from '@anabranch/trees'

export function imagesInContent(objects: ObjectReader, content: Hash): Hash[] {
  const bytes = Buffer.from(objects.read(content))
  return bytes.includes('"stored"') ? imagesIn((JSON.parse(bytes.toString()) as StepContent).blocks) : []
}

/** Adds a tree and all that it holds to `reached`. `opened` holds the directories that are already done. */
export function reachTree(
  objects: ObjectStore,
  read: (tree: Hash) => Listing | undefined,
  tree: Hash,
  reached: Set<Hash>,
  opened: Set<Hash>,
) {
  const reachChunks = (hash: Hash) => {
    for (const chunk of chunksIfAny(objects, hash)) reached.add(chunk)
  }
  const pending = [tree]
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (opened.has(next)) continue
    opened.add(next)
    reached.add(next)
    const listing = read(next)
    if (!listing) reachChunks(next)
    for (const entry of listing?.values() ?? []) {
      if (entry.type === 'directory') pending.push(entry.hash)
      else reached.add(entry.hash)
      if (entry.type !== 'directory' && isLarge(entry)) reachChunks(entry.hash)
    }
  }
}

/** Undefined where an object is missing or is not what was asked for. */
export function ifSound<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (error instanceof AnabranchError) return undefined
    throw error
  }
}

const chunksIfAny = (objects: ObjectStore, hash: Hash) =>
  ifSound(() => chunksOf(objects.readPrepared(hash))) ?? []

/** For an object of unknown kind: its entries if it is a directory listing. */
export const listingIfAny = (objects: ObjectStore, hash: Hash): Listing | undefined =>
  ifSound(() => (objects.readPrepared(hash).encoding === 'chunks' ? undefined : readListing(objects, hash)))

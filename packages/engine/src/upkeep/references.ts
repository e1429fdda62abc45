import { AnabranchError, type Block, type Hash, type ObjectReader, type StepContent } from '@anabranch/core'
import { type Listing, readListing } from '@anabranch/workspace'

const imagesOf = (blocks: readonly Block[]): Hash[] =>
  blocks.flatMap((block) => {
    if (block.type === 'tool_result') return imagesOf(block.content)
    return block.type === 'image' && block.source.type === 'stored' ? [block.source.hash] : []
  })

export function imagesIn(objects: ObjectReader, content: Hash): Hash[] {
  const bytes = Buffer.from(objects.read(content))
  return bytes.includes('"stored"') ? imagesOf((JSON.parse(bytes.toString()) as StepContent).blocks) : []
}

/** Adds a tree and all that it holds to `reached`. `opened` holds the directories that are already done. */
export function reachTree(
  read: (tree: Hash) => Listing | undefined,
  tree: Hash,
  reached: Set<Hash>,
  opened: Set<Hash>,
) {
  const pending = [tree]
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (opened.has(next)) continue
    opened.add(next)
    reached.add(next)
    for (const { type, hash } of read(next)?.values() ?? []) {
      if (type === 'directory') pending.push(hash)
      else reached.add(hash)
    }
  }
}

/** For an object of unknown kind: its entries if it is a directory listing. */
export function listingIfAny(objects: ObjectReader, hash: Hash): Listing | undefined {
  try {
    return readListing(objects, hash)
  } catch (error) {
    if (error instanceof AnabranchError) return undefined
    throw error
  }
}

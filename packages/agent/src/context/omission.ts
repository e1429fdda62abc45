import { hash } from 'node:crypto'
import { textBlock } from '@anabranch/conversation'
import { type Block, type Frozen, type ImageBlock, isThinking, type StepContent } from '@anabranch/core'

/** The blocks left out of a request because the server refused them. The reply's step records this. */
export type Omission = Frozen<Pick<StepContent, 'dropsThinking' | 'dropsImages' | 'preface'>>

const IN_PLACE_OF_IMAGE = textBlock(
  '[An image is left out here, because the model server did not accept it.]',
)

const keys = new WeakMap<Frozen<ImageBlock>, string>()

/** Names an image by its content. */
export function imageKey(image: Frozen<ImageBlock>): string {
  const { source } = image
  if (source.type === 'stored') return source.hash
  const key = keys.get(image) ?? hash('sha256', Buffer.from(source.data, 'base64'))
  keys.set(image, key)
  return key
}

/** Blocks that lose nothing stay the same objects. */
export function omitFrom(blocks: Frozen<Block[]>, { dropsThinking, dropsImages }: Omission): Frozen<Block[]> {
  const kept = dropsThinking ? blocks.filter((block) => !isThinking(block)) : blocks
  if (!dropsImages?.length) return kept
  const isDropped = (block: Frozen<Block>) => block.type === 'image' && dropsImages.includes(imageKey(block))
  return kept.map((block) => {
    if (block.type !== 'tool_result') return isDropped(block) ? IN_PLACE_OF_IMAGE : block
    if (!block.content.some(isDropped)) return block
    return { ...block, content: block.content.map((part) => (isDropped(part) ? IN_PLACE_OF_IMAGE : part)) }
  })
}

import type { Block, Frozen, Hash } from '@anabranch/core'

/** The objects that some blocks refer to. */
export const imagesIn = (blocks: Frozen<Block[]>): Hash[] =>
  blocks.flatMap((block) => {
    if (block.type === 'tool_result') return imagesIn(block.content)
    return block.type === 'image' && block.source.type === 'stored' ? [block.source.hash] : []
  })

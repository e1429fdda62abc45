import type { Frozen } from './frozen.ts'
import type { Block } from './schemas/blocks.ts'

export const isThinking = ({ type }: Pick<Block, 'type'>) =>
  type === 'thinking' || type === 'redacted_thinking'

/** The provider cuts a passage at each citation. This makes it one block again, for reading only. */
export function joinCited(blocks: Frozen<Block[]>): Frozen<Block>[] {
  const joined: Frozen<Block>[] = []
  for (const block of blocks) {
    const last = joined.at(-1)
    if (
      block.type !== 'text' ||
      last?.type !== 'text' ||
      !(last.citations?.length || block.citations?.length)
    ) {
      joined.push(block)
      continue
    }
    // No request may hold a blank block, so the space between two cited sentences was not kept.
    const gap = /[.!?:]$/.test(last.text) && /^\p{Lu}/u.test(block.text) ? ' ' : ''
    const citations = [...(last.citations ?? []), ...(block.citations ?? [])]
    joined[joined.length - 1] = { type: 'text', text: last.text + gap + block.text, citations }
  }
  return joined
}

/** The readable text of some blocks: text and tool output, without thinking or calls. */
export function textOf(blocks: Frozen<Block[]>): string {
  return joinCited(blocks)
    .flatMap((block) => {
      if (block.type === 'text') return [block.text]
      return block.type === 'tool_result' ? [textOf(block.content)] : []
    })
    .join('\n\n')
}

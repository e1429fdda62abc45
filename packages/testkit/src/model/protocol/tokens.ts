import type { Frozen } from '@anabranch/core'
import { blocksOf, type Context, type WireBlock, type WireTool } from './wire.ts'

const IMAGE_TOKENS = 1000

const textTokens = (text = '') => Math.ceil(text.length / 4)

export function blockTokens(block: WireBlock): number {
  switch (block.type) {
    case 'image':
      return IMAGE_TOKENS
    case 'tool_use':
      return textTokens(`${block.name}${JSON.stringify(block.input)}`)
    case 'tool_result':
      return 1 + sumTokens(blocksOf(block.content))
    case 'thinking':
    case 'redacted_thinking':
      return 1 + textTokens(block.thinking)
    default:
      return textTokens(block.text)
  }
}

const sumTokens = (blocks: readonly WireBlock[]) => blocks.reduce((sum, block) => sum + blockTokens(block), 0)

export const toolTokens = ({ cache_control: _, ...tool }: WireTool) => textTokens(JSON.stringify(tool))

/**
 * The server's own count: a token for every four characters of a block, rounded up. Markers and message
 * boundaries are free, so the count of a request's first blocks is exactly the size of that prefix.
 */
export function countTokens(context: Frozen<Partial<Context>>): number {
  const { tools = [], system, messages = [] } = context as Partial<Context>
  return (
    tools.reduce((sum, tool) => sum + toolTokens(tool), 0) +
    sumTokens(blocksOf(system)) +
    sumTokens(messages.flatMap((message) => blocksOf(message.content)))
  )
}

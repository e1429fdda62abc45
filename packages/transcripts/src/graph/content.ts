import {
  type Block,
  type PromptBlock,
  type ToolResultBlock,
  type ToolUseBlock,
  wellFormedJson,
} from '@anabranch/core'
import { leftOut, textBlock } from './blocks.ts'
import type { Keep } from './transcript.ts'
import type { CallResult, Turn } from './turns.ts'

export function withStoredImage<B extends Block>(block: B, keep: Keep): B {
  if (block.type !== 'image' || block.source.type !== 'base64') return block
  const { media_type, data } = block.source
  return { ...block, source: { type: 'stored', media_type, hash: keep(Buffer.from(data, 'base64')) } }
}

/** The API refuses an empty message. */
export const NOTHING_SAID: Record<Turn['kind'], string> = {
  prompt: '[An empty message.]',
  reply: '[This reply ended before it said anything.]',
  summary: '[The earlier conversation was compacted. The log has no readable summary of it.]',
}

/** An error result may hold only text, and must hold some. */
export function resultBlock(
  call: Pick<ToolUseBlock, 'id'>,
  { content, isError }: Pick<CallResult, 'content' | 'isError'>,
  keep: Keep,
): ToolResultBlock {
  const blocks = content.map(
    (block): PromptBlock =>
      isError && block.type === 'image' ? leftOut('An image') : withStoredImage(block, keep),
  )
  if (blocks.length === 0) blocks.push(textBlock('(no output)'))
  return { type: 'tool_result', tool_use_id: call.id, content: blocks, is_error: isError || undefined }
}

export const notRunBlock = (call: ToolUseBlock): ToolResultBlock => ({
  type: 'tool_result',
  tool_use_id: call.id,
  content: [textBlock('Not run: the log has no result for this call.')],
  is_error: true,
})

/** Keeps an id that is legal and not yet in `taken`, and otherwise makes one like it. */
export function freeCallId(given: string, taken: ReadonlySet<string>): string {
  const legal = given.replace(/[^\w-]/g, '_').slice(0, 64) || 'call'
  let id = legal
  for (let number = taken.size + 1; taken.has(id); number++) id = `${legal.slice(0, 54)}_${number}`
  return id
}

export const encodeContent = (blocks: readonly Block[]) =>
  Buffer.from(wellFormedJson(JSON.stringify({ blocks })))

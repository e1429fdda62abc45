import { type Block, isThinking } from '@anabranch/core'
import { brokenReply } from './errors.ts'
import type { ModelRequest } from './provider.ts'

/** Stop reasons after which a reply's calls are run. */
const COMPLETE = new Set(['end_turn', 'stop_sequence', 'tool_use', 'pause_turn'])

/** A call's input, or null for a call that was cut off and must never run. */
export function parseCallInput(json: string, stopReason: string): Record<string, unknown> | null {
  if (!COMPLETE.has(stopReason)) return null
  let input: unknown
  try {
    input = JSON.parse(json.trim() || '{}')
  } catch {
    throw brokenReply('The model wrote a tool call that is not valid JSON.')
  }
  if (typeof input === 'object' && input !== null && !Array.isArray(input)) return { ...input }
  throw brokenReply('The model wrote a tool call whose input is not an object.')
}

/** Mends what no request may hold: blank text, thinking that leads to nothing, bad or repeated call ids, bad names. */
export function replayable(blocks: readonly Block[], request: ModelRequest): Block[] {
  const kept = blocks.filter((block) => block.type !== 'text' || block.text.trim() !== '')
  kept.length = kept.findLastIndex((block) => !isThinking(block)) + 1
  if (!kept.some((block) => block.type === 'tool_use')) return kept

  const taken = new Set<string>()
  for (const message of request.messages) {
    for (const block of message.content) if (block.type === 'tool_use') taken.add(block.id)
  }
  return kept.map((block) => {
    if (block.type !== 'tool_use') return block
    const stem = (block.id || 'call').replace(/[^\w-]/g, '_')
    let id = stem
    for (let suffix = taken.size; taken.has(id); suffix++) id = `${stem}_${suffix}`
    taken.add(id)
    const name = (block.name || 'unknown').replace(/[^\w-]/g, '_').slice(0, 64)
    return id === block.id && name === block.name ? block : { ...block, id, name }
  })
}

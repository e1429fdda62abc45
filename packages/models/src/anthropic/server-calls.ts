import { type Block, type Frozen, isThinking, type Message } from '@anabranch/core'

/**
 * A search that a reply asks for beside other tools runs only in the next request, and only if that brings nothing
 * but their results. Where an instruction came instead, the search never runs, and no request may hold its call.
 */
export function withoutAbandonedCalls(messages: Frozen<Message[]>): Frozen<Message[]> {
  const answered = new Set<string>()
  for (const { content } of messages) {
    for (const block of content) if (block.type === 'web_search_tool_result') answered.add(block.tool_use_id)
  }
  const isOpen = (block: Frozen<Block>) => block.type === 'server_tool_use' && !answered.has(block.id)
  const lastPrompt = messages.findLastIndex(
    ({ role, content }) => role === 'user' && content.some(({ type }) => type !== 'tool_result'),
  )
  return messages.flatMap((message, index) => {
    const first = index < lastPrompt ? message.content.findIndex(isOpen) : -1
    if (first < 0) return [message]
    // Thinking is signed over all that came before it.
    const content = message.content.filter((block, at) => at < first || !(isOpen(block) || isThinking(block)))
    return content.every(isThinking) ? [] : [{ ...message, content }]
  })
}

import type { ModelRules } from '../protocol/catalog.ts'
import { demand, demandFields, demandObjects } from '../protocol/failure.ts'
import { type Context, isThinking, type Speech, speechesOf, type WireMessage } from '../protocol/wire.ts'
import { checkContent } from './blocks.ts'

export function checkConversation({ system, messages }: Context, rules: ModelRules): void {
  if (system) checkContent(system, 'system', 'system')
  demandObjects(messages, 'messages')
  demand(messages.length > 0 && messages.length <= 100_000, 'messages', 'from 1 to 100,000 are required')
  messages.forEach(checkMessage)
  // A system message with no content only changes the effort, and may stand anywhere.
  const speeches = speechesOf(messages.filter(({ content }) => content.length > 0))
  checkPairing(speeches)
  speeches.forEach(({ role, blocks, path }, index) => {
    const last = blocks.at(-1)
    demand(last && !isThinking(last), path, 'The final block in an assistant message cannot be `thinking`')
    if (role !== 'system') return
    demand(rules.allowsSystemMessages, path, `${rules.id} takes no system messages`)
    const placed = speeches[index - 1]?.role === 'user' && speeches[index + 1]?.role !== 'user'
    demand(placed, path, 'a system message follows a user turn, and is last or precedes an assistant turn')
  })
  const end = speeches.at(-1)
  const paused = end?.blocks.some(({ type }) => type === 'server_tool_use')
  const prefilled = end?.role === 'assistant' && !paused
  demand(!prefilled || rules.allowsPrefill, 'messages', 'prefill is not supported: end with a user message')
}

function checkMessage(message: WireMessage, index: number): void {
  const { role, content } = message
  const path = `messages.${index}`
  demandFields(message, path, ['role', 'content', ...(role === 'system' ? ['output_config'] : [])])
  demand(role === 'user' || role === 'assistant' || role === 'system', `${path}.role`, `unexpected "${role}"`)
  demand(content?.length > 0 || 'output_config' in message, path, 'all messages must have non-empty content')
  checkContent(content, `${path}.content`, role === 'system' ? 'mid-conversation system' : role)
}

/** Every call has one result, at the start of the next turn, and every result has its call. */
export function checkPairing(speeches: readonly Speech[]): void {
  const seen = new Set<string | undefined>()
  const open = new Set<string | undefined>()
  const demandAnswered = (path: string) =>
    demand(open.size === 0, path, `tool calls without a result immediately after: ${[...open].join(', ')}`)
  for (const { role, blocks, path } of speeches) {
    for (const { type, id, tool_use_id } of blocks) {
      if (type === 'tool_result') {
        demand(
          open.delete(tool_use_id),
          path,
          `a result for no open call of the previous turn: ${tool_use_id}`,
        )
      } else if (type === 'tool_use') {
        demand(!seen.has(id), path, `tool call ids must be unique: ${id}`)
        seen.add(id)
        open.add(id)
      } else if (role !== 'assistant') demandAnswered(path)
    }
    if (role !== 'assistant') demandAnswered(path)
  }
  demandAnswered('messages')
}

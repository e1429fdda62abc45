import { randomUUID } from 'node:crypto'
import type { Frozen, Message } from '@anabranch/core'
import type { Entry } from '../../log/entries.ts'
import { OWN_PREFIX } from './tools.ts'

/** Another agent's conversation as lines of Claude Code's log. `ownTools` get the names that it knows them by. */
export function translateMessages(messages: Frozen<Message[]>, ownTools: string[], cwd: string): Entry[] {
  const timestamp = new Date().toISOString()
  return messages.map(({ role, content: blocks }) => {
    const uuid = randomUUID()
    const content = blocks.map((block) =>
      block.type === 'tool_use' && ownTools.includes(block.name)
        ? { ...block, name: OWN_PREFIX + block.name }
        : block,
    )
    const reply = { id: `msg_${uuid}`, type: 'message', usage: { input_tokens: 0, output_tokens: 0 } }
    const message = { ...(role === 'assistant' && reply), role, content }
    return { type: role, uuid, message, timestamp, cwd, userType: 'external' }
  })
}

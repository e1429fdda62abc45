import type { LogFile, ParsedLog } from './graph/log-file.ts'
import type { Report } from './input/entries.ts'
import { fieldsOf, itemsOf, type JsonObject } from './input/json.ts'
import { notALog } from './input/lines.ts'

/** Where any of the formats has a message's words. */
const BODIES = ['content', 'tool_calls', 'function_call', 'refusal']

/** Other programs borrow a known format's envelope, and keep the words elsewhere, such as in `parts`. */
export function lookalikeCheck({ name, format }: LogFile, report: Report) {
  const readable = new Set<unknown>()
  const unreadable = new Set<unknown>()
  const refusal = (why: string) => notALog(name, `a log that only looks like the ${format} format (${why})`)
  return {
    add(entry: JsonObject, line: number) {
      for (const message of [entry.message ?? entry.payload ?? entry, ...itemsOf(entry.messages)].map(
        fieldsOf,
      )) {
        const { role, type = 'message' } = message
        if (type !== 'message' || (role !== 'user' && role !== 'assistant')) continue
        if (BODIES.some((field) => field in message)) readable.add(role)
        else if (
          Object.entries(message).some(([field, value]) => field === 'text' || itemsOf(value).length > 0)
        ) {
          unreadable.add(role)
          report(line, 'no-content', 'This message has no `content`, so its words were not read.')
        }
      }
    },
    /** Throws if one side of the conversation, or all of it, would have no words. */
    finish({ turns }: ParsedLog) {
      const role = [...unreadable].find((each) => !readable.has(each))
      if (role) throw refusal(`its ${role} messages have no \`content\``)
      if (turns.length > 0 && turns.every(({ blocks }) => blocks.length === 0))
        throw refusal('no message has words')
    },
  }
}

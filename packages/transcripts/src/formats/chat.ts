import { callBlock, partsOf, promptBlocks, replyBlocks, splitResults, textBlocks } from '../graph/blocks.ts'
import type { LogFile } from '../graph/log-file.ts'
import { anthropicUsage } from '../graph/spend.ts'
import { type Position, START, type Stamp, TurnLog, withContext } from '../graph/turns.ts'
import type { Report } from '../input/entries.ts'
import { fieldsOf, idOf, isObject, itemsOf, type JsonObject, stringOf } from '../input/json.ts'
import { type FileReader, type Format, reportUnknownRole } from './format.ts'

const isMessage = (entry: unknown) =>
  isObject(entry) && typeof entry.role === 'string' && ('content' in entry || 'tool_calls' in entry)

/** Messages API and OpenAI chat messages. Where the two differ they use different names, so one reader serves. */
export const chat: Format = {
  recognise(entry) {
    if (!isMessage(entry) && !itemsOf(entry.messages).some(isMessage)) return null
    return { session: null, relatedIds: [], cwd: null, startedAt: null, isSubagent: false }
  },
  reader: () => ({ open }),
}

function open(file: LogFile, report: Report): FileReader {
  const log = new TurnLog(report)
  let at = START

  function assistant(message: JsonObject, stamp: Stamp): Position {
    const calls = itemsOf(message.tool_calls).map(fieldsOf)
    if (isObject(message.function_call)) calls.push({ function: message.function_call })
    const blocks = [
      ...replyBlocks(message.content),
      ...textBlocks(message.refusal),
      ...calls.map((call) => {
        const { name, arguments: given, input } = fieldsOf(call.function ?? call.custom)
        return callBlock(call.id, name, given ?? input)
      }),
    ]
    if (blocks.length === 0 && !message.usage) return at
    const turn = log.reply(at, stamp, blocks)
    turn.spend = {
      model: stringOf(message.model) ?? 'unknown',
      usage: anthropicUsage(message.usage),
      costUsd: null,
    }
    return { turn }
  }

  function follow(message: JsonObject, line: number): Position {
    const stamp = { line, time: null }
    // People write these files by hand.
    switch (stringOf(message.role)?.trim().toLowerCase()) {
      case 'system':
      case 'developer':
        return withContext(at, stamp, promptBlocks(message.content))
      case 'user': {
        const { results, rest } = splitResults(partsOf(message.content))
        for (const { id, content, isError } of results) at = log.result(at, stamp, id, content, isError)
        return log.prompt(at, stamp, promptBlocks(rest))
      }
      case 'assistant':
        return assistant(message, stamp)
      case 'tool':
      case 'function':
        return log.result(at, stamp, idOf(message.tool_call_id) ?? '', promptBlocks(message.content), false)
      default:
        if ('role' in message || 'content' in message) reportUnknownRole(report, line, message.role)
        return at
    }
  }

  return {
    add(entry, line) {
      if (!Array.isArray(entry.messages)) {
        at = follow(entry, line)
        return
      }
      // A whole request. Several in one file share what they have in common.
      at = withContext(START, { line, time: null }, promptBlocks(entry.system))
      for (const message of entry.messages) at = follow(fieldsOf(message), line)
    },
    finish: () => ({ file, turns: log.turns, title: undefined }),
  }
}

import { countOf, fieldsOf, isObject, itemsOf, type JsonObject, stringOf } from '@anabranch/transcripts'
import type { Entry } from '../../log/entries.ts'
import type { SessionStart, Total } from '../session/session.ts'

/** Follows the main conversation's frames. The log comes in batches, and only whole replies are passed on. */
export function followStream(inherited: readonly Entry[], emit: SessionStart['emit']) {
  const logged = new Set(inherited.map((entry) => entry.uuid))
  /** Blocks that were shown, and that the log has yet to hold. */
  const unlogged = new Set<unknown>()
  const charged = new Set<unknown>()
  let streaming: unknown
  let held: Entry[] = []

  function flush() {
    if (held.length > 0) emit({ type: 'entries', entries: held })
    held = []
  }

  function onEvent({ type, message, delta }: JsonObject) {
    const { text, thinking } = fieldsOf(delta)
    if (type === 'message_start') {
      unlogged.clear()
      flush()
      streaming = fieldsOf(message).id
      emit({ type: 'answering' })
    } else if (type === 'message_stop') streaming = undefined
    else if (typeof text === 'string') emit({ type: 'text', kind: 'writing', text })
    else if (typeof thinking === 'string') emit({ type: 'text', kind: 'thinking', text: thinking })
  }

  /** A reply comes once for each block, and may not have all its output yet. The turn's total brings the rest. */
  function onSubagentMessage({ id, model, usage }: JsonObject) {
    if (!usage || charged.has(id)) return
    charged.add(id)
    const used = fieldsOf(usage)
    const [input, output] = [countOf(used.input_tokens), countOf(used.output_tokens)]
    const cacheRead = countOf(used.cache_read_input_tokens)
    const cacheWrite = countOf(used.cache_creation_input_tokens)
    emit({ type: 'subagent-usage', model: String(model), usage: { input, output, cacheRead, cacheWrite } })
  }

  function onFrame(frame: JsonObject) {
    if (frame.parent_tool_use_id) return onSubagentMessage(fieldsOf(frame.message))
    if (frame.type === 'stream_event') onEvent(fieldsOf(frame.event))
    if (frame.type === 'assistant') {
      // After a broken stream the program asks again without streaming.
      if (fieldsOf(frame.message).id !== streaming) {
        if (streaming) unlogged.clear()
        streaming = undefined
      }
      if (!logged.has(frame.uuid)) unlogged.add(frame.uuid)
    }
    if (frame.type === 'transcript_mirror' && !stringOf(frame.filePath)?.includes('/subagents/')) {
      for (const entry of itemsOf(frame.entries).filter(isObject)) {
        if (entry.isSidechain === true || (entry.uuid && logged.has(entry.uuid))) continue
        logged.add(entry.uuid)
        unlogged.delete(entry.uuid)
        held.push(entry)
      }
    }
    if (frame.type === 'result' || (!streaming && unlogged.size === 0)) flush()
  }

  return onFrame
}

/** What a `result` frame says was spent by the process, subagents included. */
export function totalOf(result: JsonObject): Total {
  const models = Object.entries(fieldsOf(result.modelUsage))
  const sum = (field: string) => models.reduce((all, [, used]) => all + countOf(fieldsOf(used)[field]), 0)
  return {
    model: models[0]?.[0] ?? 'unknown',
    costUsd: Number(result.total_cost_usd ?? 0),
    usage: {
      input: sum('inputTokens'),
      output: sum('outputTokens'),
      cacheRead: sum('cacheReadInputTokens'),
      cacheWrite: sum('cacheCreationInputTokens'),
    },
  }
}

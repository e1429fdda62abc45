// Builders for small logs in each agent's format.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

export type Entry = Record<string, unknown>

export const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

const timeAt = (seconds: number) => new Date(Date.UTC(2026, 2, 1, 9, 0, seconds)).toISOString()

/** A string stands for itself, so that a line can be broken. */
export const jsonl = (entries: readonly (Entry | string)[]) =>
  entries.map((entry) => `${typeof entry === 'string' ? entry : JSON.stringify(entry)}\n`).join('')

export type LogFiles = Record<string, readonly (Entry | string)[] | string | Uint8Array>

export function writeLogs(folder: string, files: LogFiles) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(
      path,
      typeof content === 'string' || content instanceof Uint8Array ? content : jsonl(content),
    )
  }
}

export const text = (words: string) => ({ type: 'text', text: words })
export const call = (id: string, name = 'Read', input: Entry = { file_path: 'tide.ts' }) => ({
  type: 'tool_use',
  id,
  name,
  input,
})

/** Claude Code entries of one session. Each takes its own uuid and its parent's. */
export function claudeCodeLog(sessionId: string, shared: Entry = {}) {
  let clock = 0
  const entry = (type: string, uuid: string, parentUuid: string | null, rest: Entry = {}): Entry => ({
    parentUuid,
    isSidechain: false,
    cwd: '/home/ada/tides',
    sessionId,
    type,
    uuid,
    timestamp: timeAt(clock++),
    ...shared,
    ...rest,
  })
  const user = (uuid: string, parent: string | null, content: unknown, rest: Entry = {}) =>
    entry('user', uuid, parent, { message: { role: 'user', content }, ...rest })
  return {
    entry,
    user,
    reply: (uuid: string, parent: string | null, block: Entry | string, id = `msg_${uuid}`, output = 5) =>
      entry('assistant', uuid, parent, {
        requestId: `req_${id}`,
        message: {
          id,
          role: 'assistant',
          model: 'claude-sonnet-4-6',
          content: [typeof block === 'string' ? text(block) : block],
          usage: { input_tokens: 10, output_tokens: output, cache_read_input_tokens: 100 },
        },
      }),
    result: (uuid: string, parent: string, id: string, content: unknown, rest: Entry = {}) =>
      user(uuid, parent, [{ type: 'tool_result', tool_use_id: id, content }], rest),
  }
}

/** pi entries. Leave the ids undefined for format 1. */
export function piLog() {
  let clock = 0
  type Id = string | undefined
  const entry = (type: string, id: Id, parentId: Id | null, rest: Entry = {}): Entry => ({
    type,
    id,
    parentId,
    timestamp: timeAt(++clock),
    ...rest,
  })
  const message = (id: Id, parent: Id | null, body: Entry) => entry('message', id, parent, { message: body })
  return {
    entry,
    message,
    header: (id: string, rest: Entry = {}): Entry => ({
      type: 'session',
      version: 3,
      id,
      timestamp: timeAt(clock),
      cwd: '/home/ada/tides',
      ...rest,
    }),
    user: (id: Id, parent: Id | null, words: string) =>
      message(id, parent, { role: 'user', content: [text(words)] }),
    reply: (id: Id, parent: Id, content: Entry[], stopReason = 'stop') =>
      message(id, parent, {
        role: 'assistant',
        model: 'claude-sonnet-5',
        content,
        stopReason,
        usage: { input: 10, output: 5, cacheRead: 0, cacheWrite: 0, cost: { total: 0.25 } },
      }),
    call: (id: string) => ({ type: 'toolCall', id, name: 'bash', arguments: { command: 'touch ran' } }),
    result: (id: Id, parent: Id, toolCallId: string, words: string) =>
      message(id, parent, { role: 'toolResult', toolCallId, content: [text(words)], isError: false }),
  }
}

/** Codex entries, a second apart from `start`. */
export function codexLog(start = 0) {
  let clock = start
  const entry = (type: string, payload: Entry): Entry => ({ timestamp: timeAt(clock++), type, payload })
  const item = (type: string, rest: Entry) => entry('response_item', { type, ...rest })
  const event = (type: string, rest: Entry = {}) => entry('event_msg', { type, ...rest })
  const counts = (input: number) => ({
    input_tokens: input,
    cached_input_tokens: input / 2,
    output_tokens: input / 10,
  })
  return {
    entry,
    item,
    event,
    meta: (id: string, rest: Entry = {}) => entry('session_meta', { id, cwd: '/home/ada/tides', ...rest }),
    turn: (id: string) => entry('turn_context', { turn_id: id, model: 'gpt-5.2-codex' }),
    user: (words: string) =>
      item('message', { role: 'user', content: [{ type: 'input_text', text: words }] }),
    reply: (words: string) =>
      item('message', { role: 'assistant', content: [{ type: 'output_text', text: words }] }),
    call: (id: string) =>
      item('function_call', { name: 'shell', arguments: '{"command":["ls"]}', call_id: id }),
    output: (id: string, output: unknown) => item('function_call_output', { call_id: id, output }),
    /** Of the input, half is cached, and the output is a tenth of it. */
    tokens: (total: number, last: number) =>
      event('token_count', { info: { total_token_usage: counts(total), last_token_usage: counts(last) } }),
  }
}

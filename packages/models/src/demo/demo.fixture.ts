import { spawnSync } from 'node:child_process'
import { type Message, textOf } from '@anabranch/core'
import { readFiles, tempFolder, writeFiles } from '@anabranch/testkit'
import { createDemoProvider, DEMO_MODEL } from './index.ts'

export const settings = { provider: 'demo' as const, model: DEMO_MODEL, system: '', tools: [] }

/** A fork point: the conversation and the files after one step. */
export interface Point {
  messages: Message[]
  files: Record<string, string>
}

const outcomes = new Map()

/** Runs the command for real, once for each set of files. */
export function shell(files: Point['files'], command: string) {
  const key = JSON.stringify([command, Object.entries(files).sort()])
  if (!outcomes.has(key)) {
    const { stdout, stderr, status } = spawnSync(command, {
      cwd: tempFolder(files),
      shell: true,
      encoding: 'utf8',
    })
    outcomes.set(key, { text: stdout + stderr, failed: status !== 0 })
  }
  return outcomes.get(key)
}

function runTool(folder: string, { name, input }) {
  const files = readFiles(folder)
  const source = files[input.path]
  if (name === 'bash') return shell(files, input.command)
  if (name === 'glob') return { text: Object.keys(files).join('\n') }
  if (name === 'finish') return { text: 'Finished.' }
  if (name === 'write_file') writeFiles(folder, { [input.path]: input.content })
  else if (source === undefined) return { text: 'No such file.', failed: true }
  else if (name === 'read_file') return { text: source.replace(/^/gm, '1\t') }
  else {
    const around = source.split(input.old_string)
    if (around.length !== 2) return { text: 'old_string must occur once.', failed: true }
    writeFiles(folder, { [input.path]: around.join(input.new_string) })
  }
  return { text: 'Written.' }
}

function openCalls(messages: Message[]) {
  const blocks = messages.flatMap(({ content }) => content)
  return blocks.filter(
    ({ type, id }) => type === 'tool_use' && !blocks.some((block) => block.tool_use_id === id),
  )
}

function withUserBlock(messages: Message[], block): Message[] {
  const last = messages.at(-1)
  if (last?.role !== 'user') return [...messages, { role: 'user', content: [block] }]
  return [...messages.slice(0, -1), { role: 'user', content: [...last.content, block] }]
}

const resultOf = (call, { text, failed }) => ({
  type: 'tool_result',
  tool_use_id: call.id,
  content: [{ type: 'text', text }],
  is_error: failed,
})

/** Adds user text as the engine does: open calls are answered first. */
export function told({ messages, files }: Point, text: string): Point {
  const unrun = openCalls(messages).map((call) => resultOf(call, { text: 'Not run: skipped.', failed: true }))
  return { files, messages: [...unrun, { type: 'text', text }].reduce(withUserBlock, messages) }
}

/** Plays the demo to its end on a real folder, and returns every step on the way. */
export async function play(from: Point) {
  const provider = createDemoProvider({ pace: 0 })
  const folder = tempFolder(from.files)
  const points = [from]
  let { messages } = from
  const record = (next: Message[]) => {
    messages = next
    points.push({ messages, files: readFiles(folder) })
  }
  const ended = (verdict: string, summary: string) => ({ verdict, summary, points, ...points.at(-1) })
  while (points.length < 30) {
    for (const call of openCalls(messages)) {
      record(withUserBlock(messages, resultOf(call, runTool(folder, call))))
      if (call.name === 'finish') return ended(call.input.verdict, call.input.summary)
    }
    const reply = await provider.stream(
      { settings, messages },
      { signal: new AbortController().signal, onDelta() {} },
    )
    record([...messages, { role: 'assistant', content: reply.blocks }])
    if (reply.stopReason === 'end_turn') return ended('done', textOf(reply.blocks))
  }
  throw new Error('The demo does not end.')
}

import { expect, test } from 'vitest'
import { codexLog, type Entry } from '../../logs.fixture.ts'
import { read, wordsOf } from '../../read.fixture.ts'

const { meta, entry, item, event, turn, user, reply, call, output, tokens } = codexLog()
const readLog = (entries: Entry[]) => read({ 'a.jsonl': [meta('a'), ...entries] })
const exchange = (id: string, total: number) => [
  turn(id),
  user(`Ask ${id}`),
  reply(`Answer ${id}`),
  tokens(total, 100),
]

test('text that is logged twice, set-up and reasoning leave one prompt and one reply', async () => {
  const { histories, steps } = await readLog([
    item('message', { role: 'developer', content: [{ type: 'input_text', text: 'Rules' }] }),
    user('<environment_context>zsh</environment_context>'),
    event('user_message', { message: 'Ask' }),
    user('Ask'),
    item('reasoning', { summary: [{ type: 'summary_text', text: 'Hm' }], encrypted_content: 'x' }),
    reply('Answer'),
    event('item_completed', { item: { type: 'AgentMessage', content: [{ type: 'Text', text: 'Answer' }] } }),
  ])
  expect(histories).toEqual([['> Ask', 'Answer']])
  expect(wordsOf(steps[0])).toBe('Ask')
})

test('events stand in where a log has no messages', async () => {
  const { histories } = await readLog([
    event('user_message', { message: 'Ask' }),
    event('agent_message', { message: 'Answer' }),
  ])
  expect(histories).toEqual([['> Ask', 'Answer']])
})

test('repeated token counts count once, with cached tokens apart from the input', async () => {
  const { usage, steps } = await readLog([
    user('Ask'),
    event('token_count', { info: null }),
    call('c1'),
    tokens(100, 100),
    output('c1', 'one'),
    tokens(100, 100),
    reply('Answer'),
    tokens(300, 200),
  ])
  expect(usage).toEqual({ input: 150, cacheRead: 150, output: 30, cacheWrite: 0 })
  expect(steps.map((step) => step.spend?.usage.output)).toEqual([undefined, 10, undefined, 20])
})

test('every kind of call gets an object as its input, and every shape of output is read', async () => {
  const { steps, histories } = await readLog([
    user('Ask'),
    call('c1'),
    item('custom_tool_call', { name: 'exec', call_id: 'c2', input: 'await tools.ls()' }),
    item('local_shell_call', { call_id: 'c3', action: { command: ['pwd'] } }),
    output('c1', 'Exit code: 2'),
    item('custom_tool_call_output', { call_id: 'c2', output: [{ type: 'input_text', text: 'two' }] }),
    output('c3', ''),
  ])
  expect(steps[1]?.blocks.map((block) => block.input)).toEqual([
    { command: ['ls'] },
    { input: 'await tools.ls()' },
    { command: ['pwd'] },
  ])
  expect(histories[0]?.slice(2)).toEqual(['c1: Exit code: 2', 'c2: two', 'c3: (no output)'])
  expect(steps.map((step) => Boolean(step.failed))).toEqual([false, false, true, false, false])
})

test('a rollback leaves the dropped turns on a branch of their own', async () => {
  const { histories } = await readLog([
    ...exchange('1', 100),
    ...exchange('2', 200),
    event('thread_rolled_back', { num_turns: 1 }),
    ...exchange('3', 300),
  ])
  expect(histories).toEqual([
    ['> Ask 1', 'Answer 1', '> Ask 2', 'Answer 2'],
    ['> Ask 1', 'Answer 1', '> Ask 3', 'Answer 3'],
  ])
})

test('a compaction is a summary that quotes the history it keeps', async () => {
  const history = [user('Kept').payload, user('So far').payload]
  const { steps } = await readLog([
    ...exchange('1', 100),
    entry('compacted', { message: 'So far', replacement_history: history }),
  ])
  expect(steps[2]?.kind).toBe('summary')
  expect(wordsOf(steps[2])).toMatch(/^So far\n\n.*\n\nUser: Kept$/)
})

const forked = [
  ['> Ask 1', 'Answer 1', '> Ask 2', 'Answer 2'],
  ['> Ask 1', 'Answer 1', '> Ask 3', 'Answer 3'],
]

test('a fork that copies its parent parts from it where they differ', async () => {
  const { histories, usage } = await read({
    'a.jsonl': [meta('a'), ...exchange('1', 100), ...exchange('2', 200)],
    'b.jsonl': [meta('b', { forked_from_id: 'a' }), meta('a'), ...exchange('1', 100), ...exchange('3', 200)],
  })
  expect(histories).toEqual(forked)
  expect(usage.output).toBe(30)
})

test('a fork that points into its parent finds it among the sessions, or says that it could not', async () => {
  const parent = [meta('aaa'), ...exchange('1', 100), ...exchange('2', 200)].map((line, ordinal) => ({
    ...line,
    ordinal,
  }))
  const only = 'sessions/2026/03/02/rollout-bbb.jsonl'
  const fork = {
    [only]: [
      meta('bbb', { history_base: { thread_id: 'aaa', end_ordinal_exclusive: 5 } }),
      ...exchange('3', 200),
    ],
  }
  const { histories, usage } = await read(
    { 'archived_sessions/rollout-aaa.jsonl': parent, ...fork },
    { only },
  )
  expect(histories).toEqual(forked)
  expect(usage.output).toBe(30)
  expect(await read(fork)).toMatchObject({
    histories: [['> Ask 3', 'Answer 3']],
    problems: ['1 missing-parent'],
  })
})

test.each([
  [
    'names its parent',
    { subagent: { thread_spawn: { parent_thread_id: 'a' } } },
    'collab_agent_spawn_end',
    { new_thread_id: 'b' },
  ],
  ['is an old review', { subagent: 'review' }, 'entered_review_mode', {}],
])('a subagent that %s hangs from the step that started it', async (_, source, type, fields) => {
  const parent = codexLog(0)
  const child = codexLog(4)
  const { transcripts, steps } = await read({
    'a.jsonl': [
      parent.meta('a'),
      parent.user('Ask'),
      parent.reply('Sending'),
      parent.event(type, fields),
      parent.user('Next'),
    ],
    'b.jsonl': [child.meta('b', { session_id: 'a', source }), child.user('Task')],
  })
  expect(transcripts).toHaveLength(1)
  expect(wordsOf(steps.find((step) => step.title === 'Task')?.base)).toBe('Sending')
})

test('a log from before the envelope is read', async () => {
  const lines = [
    { id: 'a', instructions: null },
    { record_type: 'state' },
    user('Ask').payload,
    reply('Answer').payload,
  ]
  expect((await read({ 'a.jsonl': lines })).histories).toEqual([['> Ask', 'Answer']])
})

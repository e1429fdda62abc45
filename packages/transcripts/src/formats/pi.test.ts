import { expect, test } from 'vitest'
import { type Entry, piLog, text } from '../logs.fixture.ts'
import { read, wordsOf } from '../read.fixture.ts'

const { header, entry, message, user, reply, call, result } = piLog()
const opening = [user('1', null, 'Ask'), reply('2', '1', [text('Answer')])]
const readLog = (entries: Entry[], version: Entry = {}) =>
  read({ 'a.jsonl': [header('a', version), ...entries] })

test('siblings are branches, metadata entries are passed through, and several roots are legal', async () => {
  const { histories, transcripts } = await readLog([
    ...opening,
    entry('model_change', '3', '2'),
    user('4', '3', 'Left'),
    entry('branch_summary', '5', '2', { fromId: 'root', summary: 'Left failed' }),
    user('6', '5', 'Right'),
    entry('session_info', '7', '6', { name: 'Tides' }),
    user('8', null, 'Afresh'),
  ])
  expect(histories).toEqual([['> Ask', 'Answer', '> Left'], ['> Ask', 'Answer', '> Right'], ['> Afresh']])
  expect(transcripts).toMatchObject([{ title: 'Tides' }])
  expect(wordsOf(transcripts[0]?.steps[3])).toContain('Left failed')
})

test('the calls of an aborted reply are answered "not run" before the next prompt', async () => {
  const { histories, steps } = await readLog([
    opening[0],
    reply('2', '1', [call('t1'), call('t2')], 'aborted'),
    message('3', '2', { role: 'assistant', content: [], stopReason: 'aborted' }),
    user('4', '3', 'Next'),
  ])
  expect(histories).toEqual([['> Ask', 'call(t1) call(t2)', 't1: not run', 't2: not run', '> Next']])
  expect(steps[1]?.failed).toBe(true)
})

test('a branch from the middle of a batch has only the results before it', async () => {
  const { histories } = await readLog([
    opening[0],
    reply('2', '1', [call('t1'), call('t2')]),
    result('3', '2', 't1', 'one'),
    result('4', '3', 't2', 'two'),
    user('5', '3', 'Stop'),
  ])
  expect(histories.map((history) => history.slice(2))).toEqual([
    ['t1: one', 't2: two'],
    ['t1: one', 't2: not run', '> Stop'],
  ])
})

test('ids are made legal, and unique along a history', async () => {
  const { histories } = await readLog([
    opening[0],
    reply('2', '1', [call('call|1')]),
    result('3', '2', 'call|1', 'one'),
    reply('4', '3', [call('call|1')]),
    result('5', '4', 'call|1', 'two'),
  ])
  expect(histories).toEqual([['> Ask', 'call(call_1)', 'call_1: one', 'call(call_1_2)', 'call_1_2: two']])
})

test.each([
  ['from an entry', { firstKeptEntryId: '2' }, /^So far\n\n.*\n\nAssistant: Answer$/],
  ['nothing', { firstKeptEntryId: 'c' }, /^So far$/],
  [
    'a tail of its own',
    { retainedTail: [{ role: 'user', content: 'Tail' }] },
    /^So far\n\n.*\n\nUser: Tail$/,
  ],
])('a compaction keeps %s', async (_, fields, words) => {
  const { steps } = await readLog([
    ...opening,
    entry('compaction', 'c', '2', { summary: 'So far', ...fields }),
  ])
  expect(steps[2]?.kind).toBe('summary')
  expect(wordsOf(steps[2])).toMatch(words)
})

test('format 1 has no ids, and counts the entries that a compaction keeps', async () => {
  const none = undefined
  const { histories, steps, problems } = await readLog(
    [
      user(none, none, 'Ask'),
      reply(none, none, [text('Answer')]),
      entry('compaction', none, none, { summary: 'So far', firstKeptEntryIndex: 2 }),
      message(none, none, { role: 'hookMessage', content: 'A hook' }),
      user(none, none, 'Next'),
    ],
    { version: none },
  )
  expect(histories).toEqual([['> Ask', 'Answer', 'summary', '> Next']])
  expect(wordsOf(steps[2])).toMatch(/were:\n\nAssistant: Answer$/)
  expect(wordsOf(steps[3])).toBe('A hook\n\nNext')
  expect(problems).toEqual([])
})

test('only what the model saw is kept', async () => {
  const { steps, problems } = await readLog([
    ...opening,
    entry('custom', '3', '2', { data: 'unseen' }),
    entry('custom_message', '4', '3', { content: 'seen' }),
    message('5', '4', { role: 'bashExecution', command: 'pwd', output: 'unseen', excludeFromContext: true }),
    message('6', '5', { role: 'bashExecution', command: 'ls', output: 'tide.ts' }),
    entry('context_edit', '7', '6', { targetId: '1', replacement: null }),
    user('8', '7', 'Next'),
  ])
  expect(wordsOf(steps[2])).toBe('seen\n\nThe user ran `ls`:\n\ntide.ts\n\nNext')
  expect(problems).toEqual(['8 context-edit'])
})

test('a forked file shares the copied path, whose usage counts once', async () => {
  const { transcripts, steps, usage } = await read({
    'x_a.jsonl': [header('a'), ...opening, entry('usage', '3', '2', { usage: { input: 7 } })],
    'x_b.jsonl': [header('b', { parentSession: '/old/x_a.jsonl' }), ...opening, user('9', '2', 'Fork')],
  })
  expect(transcripts).toHaveLength(1)
  expect(steps).toHaveLength(3)
  expect(usage).toMatchObject({ input: 17, output: 5 })
})

test('a result with no call is kept as text, and reported', async () => {
  const { steps, problems } = await readLog([...opening, result('3', '2', 'gone', 'stale')])
  expect(steps[2]?.kind).toBe('prompt')
  expect(wordsOf(steps[2])).toContain('stale')
  expect(problems).toEqual(['4 missing-call'])
})

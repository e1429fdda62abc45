import { expect, test } from 'vitest'
import { call, jsonl, PNG, text } from '../logs.fixture.ts'
import { read, wordsOf } from '../read.fixture.ts'

const anthropic = [
  { role: 'user', content: 'Ask' },
  {
    role: 'assistant',
    content: [{ type: 'thinking', thinking: 'Hm', signature: 's' }, text('Looking'), call('t1')],
  },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 't1', content: 'one' }, text('Next')] },
]
const openai = [
  { role: 'system', content: 'Be brief' },
  { role: 'user', content: [text('Ask')] },
  {
    role: 'assistant',
    content: 'Looking',
    tool_calls: [{ id: 't1', function: { name: 'fs.read', arguments: '{}' } }],
  },
  { role: 'tool', tool_call_id: 't1', content: 'one' },
  { role: 'user', content: 'Next' },
]

test.each([
  ['a Messages API array', JSON.stringify(anthropic)],
  ['an indented array', JSON.stringify(anthropic, null, 2)],
  ['a whole request', JSON.stringify({ model: 'm', system: 'Be brief', messages: anthropic }, null, 2)],
  ['an OpenAI array', JSON.stringify(openai)],
  ['a message to a line', jsonl(openai)],
])('%s is read', async (_, content) => {
  expect(await read({ 'chat.json': content })).toMatchObject({
    histories: [['> Ask', 'Looking call(t1)', 't1: one', '> Next']],
    problems: [],
  })
})

test('the system text joins the first prompt, and tool names are made legal', async () => {
  const { steps } = await read({ 'chat.json': JSON.stringify(openai) })
  expect(wordsOf(steps[0])).toBe('Be brief\n\nAsk')
  expect(steps[1]?.blocks[1]).toMatchObject({ name: 'fs_read' })
})

test('an error result holds only text, and half a surrogate pair is replaced', async () => {
  const image = { type: 'image', source: { type: 'base64', data: PNG } }
  const failure = {
    type: 'tool_result',
    tool_use_id: 't1',
    is_error: true,
    content: [image, text('\\ud83d \ud83d')],
  }
  const { steps, objects } = await read({
    'chat.json': JSON.stringify([...anthropic.slice(0, 2), { role: 'user', content: [failure] }]),
  })
  const [stored] = JSON.parse(Buffer.from(objects.get(steps[2].content)).toString()).blocks
  expect(stored.content).toEqual([text(expect.stringContaining('left out')), text('\\ud83d \ufffd')])
})

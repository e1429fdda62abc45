import { describe, expect, test } from 'vitest'
import { call, redactedThinking, think } from '../../index.ts'
import { assistant, png, serve, text, tool, toolResult, toolUse, user } from '../server.fixture.ts'

const hi = user('Hi')
const calling = (...ids: string[]) => [hi, assistant(ids.map(toolUse))]
const marked = (block) => ({ ...block, cache_control: { type: 'ephemeral' } })
const note = { role: 'system', content: 'Note.' }

test.each([
  ['an unanswered call', [...calling('a', 'b'), user([toolResult('a')])], 'without a result'],
  ['text before a result', [...calling('a'), user([text('x'), toolResult('a')])], 'without a result'],
  ['a result for no call', [user([toolResult('a')])], 'no open call'],
  ['two results for one call', [...calling('a'), user([toolResult('a'), toolResult('a')])], 'no open call'],
  ['a repeated id', [...calling('a'), user([toolResult('a')]), assistant([toolUse('a')])], 'unique'],
  ['an id with a dot', [...calling('a.b'), user([toolResult('a.b')])], 'should match'],
  [
    'input that is a list',
    [hi, assistant([{ ...toolUse('a'), input: [] }]), user([toolResult('a')])],
    'an object',
  ],
  ['no messages', [], 'from 1 to'],
  ['blank text', [user(' \n')], 'non-whitespace'],
  ['blank text in a result', [...calling('a'), user([toolResult('a', [text('')])])], 'non-whitespace'],
  ['half of a surrogate pair', [user('🌊'.slice(0, 1))], 'surrogate'],
  ['an empty turn', [hi, assistant([]), hi], 'non-empty'],
  ['an empty error', [...calling('a'), user([{ ...toolResult('a', []), is_error: true }])], 'needs content'],
  [
    'an image in an error',
    [...calling('a'), user([{ ...toolResult('a', [png(1)]), is_error: true }])],
    'text only',
  ],
  ['a marker inside a result', [...calling('a'), user([toolResult('a', [marked(text('x'))])])], 'inside'],
  ['an unknown field', [user([{ ...text('x'), step: 1 }])], 'Extra inputs'],
  ['prefill', [hi, assistant('Well')], 'prefill'],
  ['a misplaced system message', [hi, note, hi], 'follows a user turn'],
  ['an image of another type', [user([png(1, 'image/gif')])], 'not an image'],
  ['an image that is still in the store', [user([{ type: 'image', source: { type: 'stored' } }])], 'stored'],
  ['a huge image', [user([png(8001)])], 'size: 8000 pixels'],
  ['many large images', [user(Array(21).fill(png(2001)))], 'size: 2000 pixels'],
  ['too many images', [user(Array(601).fill(png(1)))], '601 images > 600'],
])('it rejects %s', async (_, messages, problem) => {
  const { create, model } = await serve()
  const apiMessage = expect.stringContaining(problem)
  await expect(create(messages)).rejects.toMatchObject({
    status: 400,
    type: 'invalid_request_error',
    apiMessage,
  })
  expect([model.requests.length, model.rejections.length]).toEqual([0, 1])
})

test.each([
  [{ temperature: 0 }, 'temperature'],
  [{ thinking: { type: 'disabled' } }, 'thinking.type'],
  [{ thinking: { type: 'enabled', budget_tokens: 1024 } }, 'thinking.type'],
  [{ model: 'claude-haiku-4-5', thinking: { type: 'adaptive' } }, 'thinking.type'],
  [{ tools: [tool('a')], tool_choice: { type: 'any' } }, 'forced'],
  [{ tools: [tool('a'), tool('a')] }, 'unique'],
  [{ tools: [tool('a b')] }, 'tools.0.name'],
  [{ max_tokens: 0, stream: true }, 'rules out'],
  [{ max_tokens: 128_001, stream: true }, 'the most'],
])('it rejects the parameters %j', async (extra, problem) => {
  await expect((await serve()).create([hi], extra)).rejects.toThrow(problem)
})

test('it rejects a body over 32 MB', async () => {
  await expect((await serve()).create([user('x'.repeat(32_000_000))])).rejects.toMatchObject({ status: 413 })
})

test('it accepts split user turns, empty results, a system message, and prefill on an older model', async () => {
  const { create, model } = await serve()
  await create([...calling('a', 'b'), user([toolResult('b', [])]), user([toolResult('a'), png(8000)]), note])
  await create([hi, assistant('Well')], { model: 'claude-haiku-4-5' })
  expect(model.requests).toHaveLength(2)
})

describe('thinking', () => {
  /** Three replies that think and call, each followed by its result. */
  async function thoughtful() {
    const thoughts = [think('First.'), think(), redactedThinking()]
    const server = await serve({
      respond: ({ replies }) => [thoughts[replies] ?? [], call('look', { a: 1, b: 2 })],
    })
    const messages = [user([text('Hi')])]
    for (const _ of thoughts) {
      const { content } = await server.stream(messages).finalMessage()
      messages.push(assistant(content), user([toolResult(content[1].id)]))
    }
    const without = (...replies: number[]) =>
      messages.map((message, index) =>
        replies.includes((index - 1) / 2) ? assistant(message.content.slice(1)) : message,
      )
    return { ...server, messages, without }
  }

  test('stays valid with markers, another key order, another model or another server', async () => {
    const { create, messages, model } = await thoughtful()
    messages[0].content[0] = marked(messages[0].content[0])
    messages[1].content[1].input = { b: 2, a: 1 }
    await create(messages, { output_config: { effort: 'low' } })
    await create(messages, { model: 'claude-sonnet-5-6', system: 'Other.' })
    await (await serve()).create(messages)
    expect(model.requests).toHaveLength(5)
  })

  test('is bound to the system text, the tools and every earlier block', async () => {
    const { create, messages } = await thoughtful()
    const bound = 'bound to a different conversation'
    await expect(create(messages, { system: 'Other.' })).rejects.toThrow(bound)
    await expect(create(messages, { tools: [tool('look')] })).rejects.toThrow(bound)
    await expect(create(messages.with(0, user('Edited')))).rejects.toThrow(bound)
  })

  test('cannot be altered, marked, or left last in a reply', async () => {
    const { create, messages } = await thoughtful()
    const [thought] = messages[1].content
    const replying = (...blocks) => create([messages[0], assistant(blocks), hi])
    await expect(replying({ ...thought, thinking: 'Other.' }, text('x'))).rejects.toThrow(
      'Invalid `signature`',
    )
    await expect(replying(marked(thought), text('x'))).rejects.toThrow('cache_control')
    await expect(replying(thought)).rejects.toThrow('final block')
  })

  test('may lose its oldest, its newest or all, but has no gap and stays with an open call', async () => {
    const { create, without } = await thoughtful()
    await create(without(0))
    await create([...without(2), hi])
    await create([...without(0, 1, 2), hi])
    await create(without(0, 1, 2), { system: 'Changed, so the thinking had to go.' })
    await expect(create(without(1))).rejects.toThrow('not the one that it followed')
    await expect(create(without(2))).rejects.toThrow('while its tool call is open')
  })
})

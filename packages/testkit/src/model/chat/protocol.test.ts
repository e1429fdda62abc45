import OpenAI from 'openai'
import { expect, test } from 'vitest'
import { call, cutCall, dropConnection, errorEvent, httpError, scripted, think } from '../../index.ts'
import { serve, user } from '../server.fixture.ts'

async function chatServer(options = {}) {
  const { model } = await serve(options)
  const client = new OpenAI({ baseURL: model.openaiUrl, apiKey: model.apiKey, maxRetries: 0 })
  const body = (messages, extra) => ({ model: 'local-model', messages, ...extra })
  return {
    model,
    client,
    create: (messages = [user('Hi')], extra = {}) => client.chat.completions.create(body(messages, extra)),
    stream: (messages = [user('Hi')], extra = { stream_options: { include_usage: true } }) =>
      client.chat.completions.stream(body(messages, extra)).finalChatCompletion(),
  }
}

const calling = (json = '{}') => ({
  role: 'assistant',
  tool_calls: [{ id: 'a', type: 'function', function: { name: 'look', arguments: json } }],
})
const answer = (id: string) => ({ role: 'tool', tool_call_id: id, content: 'seen' })

test.each(['create', 'stream'])(
  'a script plays through %s, and the second request reads the first',
  async (way) => {
    const first = [think('Hm.'), 'Looking.', call('look', { at: 1 }), call('look', { at: 2 })]
    const server = await chatServer({
      respond: scripted({ Look: [first, ({ toolResults }) => toolResults[1].text] }),
    })
    const opening = [{ role: 'system', content: 'Be brief' }, user('Look')]
    const [{ message, finish_reason }] = (await server[way](opening)).choices
    const { content, tool_calls } = message
    expect([content, finish_reason]).toEqual(['Looking.', 'tool_calls'])
    expect(tool_calls.map((made) => made.function.arguments)).toEqual(['{"at":1}', '{"at":2}'])

    const answers = tool_calls.map(({ id }) => answer(id))
    const second = await server[way]([...opening, { role: 'assistant', content, tool_calls }, ...answers])
    expect(second.choices[0]).toMatchObject({ message: { content: 'seen' }, finish_reason: 'stop' })
    expect(second.usage).toMatchObject({ prompt_tokens: 15, prompt_tokens_details: { cached_tokens: 3 } })
    expect(server.model.requests[1]).toMatchObject({ protocol: 'openai', system: 'Be brief', replies: 1 })
  },
)

test('a stream has usage only when asked, and a prompt is told from a note in the same text', async () => {
  const { stream, model } = await chatServer()
  expect((await stream([user('<merge>\nX\n</merge>\n\nGo on')], {})).usage).toBeUndefined()
  expect(model.requests[0].prompt).toBe('Go on')
})

test.each([
  ['an unanswered call', [user('Hi'), calling(), user('Go')], {}, 'without a result'],
  ['an answer to no call', [user('Hi'), answer('a')], {}, 'no open call'],
  ['broken arguments', [user('Hi'), calling('{"a'), answer('a')], {}, 'JSON object'],
  ['a reply with nothing in it', [user('Hi'), { role: 'assistant' }, user('Go')], {}, 'Field required'],
  ["the Messages API's blocks", [user([{ type: 'tool_result' }])], {}, 'not allowed'],
  ["the Messages API's parameters", [user('Hi')], { system: 'x' }, 'Extra inputs'],
  ['an empty list of tools', [user('Hi')], { tools: [] }, 'may not be empty'],
  ['a prompt beyond the window', [user('x'.repeat(404))], {}, 'maximum context length'],
])('it rejects %s', async (_, messages, extra, problem) => {
  const { create } = await chatServer({ contextWindow: 100 })
  await expect(create(messages, extra)).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining(problem),
  })
})

test('it lists its models, refuses a wrong key, and can do without one', async () => {
  const { client, create } = await chatServer()
  expect((await client.models.list()).data.map(({ id }) => id)).toContain('local-model')
  const stranger = client.withOptions({ apiKey: 'wrong' }).chat.completions
  await expect(stranger.create({})).rejects.toMatchObject({ status: 401, code: 'invalid_api_key' })
  await expect(create(undefined, { model: 'nope' })).rejects.toThrow(OpenAI.NotFoundError)
  const open = await chatServer({ apiKey: null })
  expect((await open.client.withOptions({ apiKey: 'any' }).models.list()).data).not.toEqual([])
})

test('faults reach the client', async () => {
  const turns = [
    httpError(429),
    ['So', errorEvent()],
    ['So', dropConnection()],
    cutCall('look', { at: 'far' }),
  ]
  const { stream } = await chatServer({ respond: () => turns.shift() })
  await expect(stream()).rejects.toThrow(OpenAI.RateLimitError)
  await expect(stream()).rejects.toThrow('overloaded_error')
  await expect(stream()).rejects.toThrow('terminated')
  expect((await stream()).choices[0].finish_reason).toBe('length')
})

import OpenAI from 'openai'
import { expect, test } from 'vitest'
import { call, customCall, cutCall, errorEvent, scripted, think } from '../../index.ts'
import { serve, user } from '../server.fixture.ts'

async function responsesServer(options = {}) {
  const { model } = await serve(options)
  const client = new OpenAI({ baseURL: model.openaiUrl, apiKey: model.apiKey, maxRetries: 0 })
  const body = (input, extra) => ({
    model: 'local-model',
    store: false,
    include: ['reasoning.encrypted_content'],
    input,
    ...extra,
  })
  return {
    model,
    create: (input, extra = {}) => client.responses.create(body(input, extra)),
    stream: (input, extra = {}) => client.responses.stream(body(input, extra)).finalResponse(),
  }
}

const calling = { type: 'function_call', call_id: 'a', name: 'look', arguments: '{}' }
const answer = (id: string) => ({ type: 'function_call_output', call_id: id, output: 'seen' })
const long = 'abcd'.repeat(2000)

test.each(['create', 'stream'])('a script plays through %s, with reasoning and calls', async (way) => {
  const first = [think('Hm.'), 'Looking.', call('look', { at: 1 })]
  const server = await responsesServer({
    respond: scripted({ Look: [first, ({ toolResults: [{ name, text }] }) => `${name} ${text}`] }),
  })
  const { output } = await server[way]([user('Look')], { instructions: 'Be brief' })
  expect(output).toMatchObject([
    { type: 'reasoning', summary: [{ text: 'Hm.' }], encrypted_content: expect.any(String) },
    { type: 'message', content: [{ text: 'Looking.' }] },
    { type: 'function_call', name: 'look', arguments: '{"at":1}' },
  ])
  const second = await server[way]([user('Look'), ...output, answer(output[2].call_id)])
  expect(second.output_text).toBe('look seen')
  expect(server.model.requests[0]).toMatchObject({ protocol: 'responses', system: 'Be brief' })
})

test('a custom tool in a namespace of the input is called with plain text', async () => {
  const { stream, model } = await responsesServer({ respond: () => customCall('exec', '1 + 1') })
  const tools = [{ type: 'namespace', name: 'functions', tools: [{ type: 'custom', name: 'exec' }] }]
  const { output } = await stream([{ type: 'additional_tools', role: 'developer', tools }, user('Add')])
  expect(output).toMatchObject([{ type: 'custom_tool_call', namespace: 'functions', input: '1 + 1' }])
  expect(model.requests[0].toolNames).toEqual(['exec'])
})

test('the cache holds ends and breakpoints, under one key, for half an hour', async () => {
  const { create, model } = await responsesServer()
  const read = async (input, key = 'run') =>
    (await create(input, { prompt_cache_key: key })).usage.input_tokens_details.cached_tokens
  const marked = user([{ type: 'input_text', text: long, prompt_cache_breakpoint: { mode: 'explicit' } }])
  expect(await read([user(long), user('A')])).toBe(0)
  expect(model.requests[0].usage.cacheWrite).toBe(2001)
  expect(await read([user(long), user('A'), user('More')])).toBe(2001)
  expect(await read([marked, user('B')])).toBe(0)
  expect(await read([user(long), user('C')])).toBe(2000)
  expect(await read([user(long), user('C')], 'other')).toBe(0)
  model.advanceClock(29 * 60_000)
  expect(await read([user(long), user('D')])).toBe(2000)
  model.advanceClock(31 * 60_000)
  expect(await read([user(long), user('D')])).toBe(0)
})

test.each([
  ['an unanswered call', [calling], {}, 'No tool output found'],
  ['an answer to no call', [answer('a')], {}, 'No tool call found'],
  ['reasoning by its id alone', [{ type: 'reasoning', id: 'rs_1', summary: [] }], {}, 'not persisted'],
  ['forged reasoning', [{ type: 'reasoning', summary: [], encrypted_content: 'x' }], {}, 'not be verified'],
  ["chat's parts", [user([{ type: 'text', text: 'x' }])], {}, 'Invalid value'],
  ["chat's parameters", [], { max_tokens: 100 }, 'Extra inputs'],
  ["chat's tools", [], { tools: [{ type: 'function', function: { name: 'look' } }] }, 'name'],
  ['a prompt beyond the window', [user(long)], {}, 'context window'],
])('it rejects %s', async (_, items, extra, problem) => {
  const { create } = await responsesServer({ contextWindow: 100 })
  await expect(create([user('Hi'), ...items], extra)).rejects.toThrow(problem)
})

test('a cut call leaves a response incomplete, and an error fails it', async () => {
  const turns = [cutCall('look', { at: 'far' }), ['So', errorEvent('server_error')]]
  const { stream } = await responsesServer({ respond: () => turns.shift() })
  expect(await stream('Hi')).toMatchObject({ incomplete_details: { reason: 'max_output_tokens' } })
  expect(await stream('Hi')).toMatchObject({ status: 'failed', error: { code: 'server_error' } })
})

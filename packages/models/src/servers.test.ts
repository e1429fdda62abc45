import { CHAT_PROFILES, call, httpError, think } from '@anabranch/testkit'
import { describe, expect, test } from 'vitest'
import {
  assistant,
  cannedGateway,
  filler,
  SETTINGS,
  senderFor,
  strictGateway,
  text,
  user,
} from './gateway.fixture.ts'
import { factsOf } from './pricing/catalog.ts'
import { spendOf } from './pricing/cost.ts'
import { parseHeaders } from './protocol/connection.ts'
import { guessDialect } from './protocol/dialect.ts'

const TASK = user(text('List the files'))
const working = () => [think('Let me see.'), 'Listing.', call('bash', { command: 'ls' }), call('bash')]
const resultsOf = (blocks) =>
  blocks
    .filter(({ type }) => type === 'tool_use')
    .map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: [text('a.txt')] }))

async function serverLike(profile, options = {}) {
  const { send, ...rest } = await strictGateway(
    { profile, respond: working, ...options },
    { protocol: 'openai' },
  )
  const settings = { ...SETTINGS, provider: 'openai', model: CHAT_PROFILES[profile].model }
  return { ...rest, send: (messages, extra = {}) => send(messages, { settings, ...extra }) }
}

describe.each(Object.keys(CHAT_PROFILES))('a server like %s', (profile) => {
  const hidesThinking = profile === 'gemini' || profile === 'azure-chat'

  test('takes a turn, its results and a fork at them, and gets its thinking back', async () => {
    const { model, send } = await serverLike(profile)
    const reserve = () => ({ maxTokens: 16_000 })
    const { blocks, usage } = await send([TASK], { reserve })
    expect(blocks.slice(-3)).toMatchObject([text('Listing.'), { input: { command: 'ls' } }, { input: {} }])
    expect(usage.input).toBeGreaterThan(0)

    const history = [TASK, assistant(...blocks)]
    const refusals = model.rejections.length
    await send([...history, user(...resultsOf(blocks))], { reserve })
    expect(model.rejections).toHaveLength(refusals)
    await send([...history, user(...resultsOf(blocks), text('Try another way'))], { reserve })
    const [, second, fork] = model.requests
    expect(second.toolResults).toMatchObject([{ text: 'a.txt' }, { text: 'a.txt' }])
    expect(fork.prompt).toBe('Try another way')
    const thoughts = second.blocks.flatMap(({ thinking }) => thinking ?? [])
    expect(thoughts).toEqual(hidesThinking ? [] : ['Let me see.'])
  })

  test.each([
    ['Claude', { signature: 'claude' }],
    [
      'another model',
      { signature: '', replay: { model: 'other', details: [{}], item: { encrypted_content: 'x' } } },
    ],
    ['a release that did not record its field', { signature: '' }],
  ])('goes on from a history by %s', async (_, origin) => {
    const { model, send } = await serverLike(profile)
    const blocks = [
      { type: 'thinking', thinking: 'Hm.', ...origin },
      { type: 'tool_use', id: 'toolu_01A09q90qw90lq917835lq9', name: 'bash', input: {} },
    ]
    await send([TASK, assistant(...blocks), user(...resultsOf(blocks))])
    expect(model.requests[0].toolResults).toMatchObject([{ name: 'bash', text: 'a.txt' }])
  })

  test('has a prompt beyond its window compacted', async () => {
    const { send } = await serverLike(profile, { contextWindow: 20_000 })
    const messages = [TASK, assistant(text('Yes.')), user(filler(21_000))]
    await expect(send(messages)).rejects.toMatchObject({ code: 'context-full', remedy: 'compact' })
  })

  test('is quoted when it refuses', async () => {
    const { send } = await serverLike(profile, {
      respond: () => httpError(400, { message: 'No, not today.' }),
    })
    await expect(send([TASK])).rejects.toThrow(/\(400\): (Provider returned error: )?No, not today\.$/)
  })
})

test.each([
  ['https://api.openai.com/v1', 'gpt-5', 'responses', 'max_completion_tokens'],
  ['https://api.openai.com/v1', 'gpt-4o', 'chat', 'max_completion_tokens'],
  ['https://team.openai.azure.com/openai/v1', 'deployment', 'chat', 'max_completion_tokens'],
  ['https://gateway.example/v1', 'gpt-6.3-astra', 'responses', 'max_completion_tokens'],
  ['https://gateway.example/v1', 'gpt-5', 'chat', 'max_completion_tokens'],
  ['http://localhost:11434/v1', 'gpt-oss:20b', 'chat', 'max_tokens'],
])('at %s, %s starts with %s and %s', (baseUrl, model, api, limitField) => {
  expect(guessDialect({ baseUrl }, model)).toMatchObject({ api, limitField })
})

test("a server without the Responses API gets chat completions, and the user's choice is never changed", async () => {
  const { model, send } = await serverLike('vllm', { models: ['gpt-5.6'] })
  const settings = { ...SETTINGS, model: 'gpt-5.6' }
  await send([TASK], { settings })
  expect(model.requests[0].protocol).toBe('openai')
  await expect(send([TASK], { settings, api: 'responses' })).rejects.toMatchObject({
    code: 'model-not-found',
  })
})

test('forks at a result read it from the cache of the Responses API, which only one of them writes', async () => {
  const { model, send } = await serverLike('openai')
  const task = user(filler(2000))
  const { blocks } = await send([task], { cacheKey: 'run' })
  const results = resultsOf(blocks).map((result) => ({ ...result, content: [filler(3000)] }))
  const fork = (words) =>
    send([task, assistant(...blocks), user(...results, text(words))], { cacheKey: 'run', ownBlocks: 1 })
  await Promise.all(['A', 'B', 'C'].map(fork))
  expect(model.requests.slice(2).map(({ usage }) => usage.cacheWrite)).toEqual([1, 1])
  expect(model.requests[1].body).toMatchObject({ store: false, prompt_cache_key: 'run' })
  expect(model.rejections).toEqual([])
})

test('schema keywords that Gemini does not know are left out, but not arguments of the same name', async () => {
  const { model, send } = await serverLike('gemini')
  const known = { type: 'object', properties: { $schema: { description: 'An argument.' } } }
  const tools = [
    { name: 'bash', description: '', input_schema: { ...known, $schema: 'x', additionalProperties: false } },
  ]
  await send([TASK], { settings: { ...SETTINGS, model: CHAT_PROFILES.gemini.model, tools } })
  expect(model.requests[0].body.tools[0].function.parameters).toEqual(known)
})

test("Gemini's own signature goes back on its call", async () => {
  const { model, send } = await serverLike('gemini')
  const { blocks } = await send([TASK])
  await send([TASK, assistant(...blocks), user(...resultsOf(blocks))])
  const [first, second] = model.requests[1].body.messages[2].tool_calls
  expect(first.extra_content.google.thought_signature).toMatch(/^[0-9a-f]{24}$/)
  expect(second.extra_content).toBeUndefined()
})

test.each([
  ['Invalid max_tokens value, the valid range of max_tokens is [1,8192]', 8192],
  ['max_tokens: 16000 > 8192, which is the maximum for claude-3-5-haiku-20241022', 8192],
  ['max_tokens is too large: 16000. This model supports at most 4,096 completion tokens', 4096],
  ['maxOutputTokens value of 16000 but the supported range is from 1 (inclusive) to 8193 (exclusive)', 8192],
  ["This model's maximum context length is 8192 tokens. You requested 16030 (16000 in the completion)", 8100],
])('learns the limit on replies from "%s"', async (message, most) => {
  const respond = ({ body }) => (body.max_tokens > 8192 ? httpError(400, { message }) : 'Fine.')
  const { model, send } = await strictGateway({ respond })
  for (const _ of [1, 2]) await send([TASK], { reserve: () => ({ maxTokens: 16_000 }) })
  const [, ...limits] = model.requests.map(({ body }) => body.max_tokens)
  expect(limits).toHaveLength(2)
  for (const limit of limits)
    expect(limit - most).toSatisfy((over) => over >= 0 && over < (most === 8100 ? 92 : 1))
})

test.each([
  [{ message: 'Not today.' }, 'Not today.'],
  [[{ error: { message: 'Not today.' } }], 'Not today.'],
  [{ error: 'Not today.' }, 'Not today.'],
  [{ error: 'Bad Request', message: 'Not today.' }, 'Not today.'],
  [{ detail: [{ msg: 'Not today.', input: 'the prompt' }] }, '[{"msg":"Not today."}]'],
])('shows the words of the error body %j in both protocols', async (json, words) => {
  for (const protocol of ['anthropic', 'openai']) {
    const { send } = await cannedGateway(protocol, { status: 400, json })
    await expect(send([TASK])).rejects.toMatchObject({
      message: `The model server refused the request (400): ${words}`,
    })
  }
})

describe('Ollama', () => {
  test('is not believed when its default window has dropped the task', async () => {
    const { model, send } = await serverLike('ollama', { contextWindow: 4096 })
    await send([TASK])
    await expect(send([TASK, assistant(filler(3000)), user(filler(2000))])).rejects.toMatchObject({
      code: 'window-too-small',
      hint: expect.stringContaining('OLLAMA_CONTEXT_LENGTH=32768'),
    })
    expect(model.requests[1].text).not.toContain('List the files')
  })

  test('has its window known from the first reply on', async () => {
    const { gateway, send } = await serverLike('ollama', { contextWindow: 32_768 })
    await send([TASK])
    expect(gateway.describe('qwen3:latest').contextWindow).toBe(32_768)
  })

  test('is found out by its count where it cannot be asked', async () => {
    const usage = { prompt_tokens: 4096, completion_tokens: 1 }
    const events = [{ choices: [{ delta: { content: 'Hi' }, finish_reason: 'stop' }], usage }]
    const { send } = await cannedGateway('openai', { events })
    await expect(send([user(filler(9000))])).rejects.toMatchObject({ code: 'window-too-small' })
  })
})

describe('OpenRouter', () => {
  test('has its listed price, its reported cost and thinking', async () => {
    const { gateway, model, send } = await serverLike('openrouter')
    const id = 'anthropic/claude-opus-5.5'
    await gateway.list(30_000)
    const facts = factsOf(id, undefined, gateway.describe(`${id}:nitro`))
    expect(facts.price).toMatchObject({ input: 4.4, output: 22, cacheRead: 0.22, cacheWrite1h: 8.8 })
    const { usage } = await send([TASK])
    expect(model.requests[0].body.reasoning).toEqual({ enabled: true })
    expect(spendOf(facts, usage, '5m').costUsd).toBe(0.0125)
    expect(spendOf(factsOf(id, { price: { input: 0, output: 0 } }), usage, '5m').costUsd).toBe(0)
  })

  test.each(['anthropic/claude-opus-5.5', 'us.anthropic.claude-opus-5-5-v1:0', 'claude-opus-5-5@20260901'])(
    'and others may call a model %s',
    (id) => expect(factsOf(id)).toMatchObject({ name: 'Opus 5.5', thinks: true, price: { input: 4 } }),
  )
})

test('a key that spans workspaces is told what it lacks, and works with the header', async () => {
  const { model, gateway, send } = await strictGateway({ profile: 'workspaces', respond: () => 'Fine.' })
  await expect(send([TASK])).rejects.toMatchObject({
    hint: expect.stringContaining('ANTHROPIC_WORKSPACE_ID'),
  })
  const headers = parseHeaders('Anthropic-Workspace-Id: wrkspc_1\r\n\nX-Team: a: b')
  await senderFor({ ...gateway.connection, headers }).send([TASK])
  expect(model.requests[0].headers).toMatchObject({ 'anthropic-workspace-id': 'wrkspc_1', 'x-team': 'a: b' })
})

test.each(['no colon', 'Host: elsewhere', 'X-Name: é', 'X-Empty:'])(
  'the header line "%s" is refused',
  (line) => {
    expect(() => parseHeaders(`A: b\n${line}`)).toThrow('Line 2 of the custom headers')
  },
)

import type { Block } from '@anabranch/core'
import {
  call,
  cutCall,
  dropConnection,
  endEarly,
  errorEvent,
  gate,
  httpError,
  say,
  think,
} from '@anabranch/testkit'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { assistant, cannedGateway, SETTINGS, strictGateway, text, user } from './gateway.fixture.ts'

const HELLO = [user(text('Hello'))]

describe.each(['anthropic', 'openai'] as const)('over the %s protocol', (protocol) => {
  test('streams thinking, text and calls, and the server accepts them when they come back', async () => {
    const respond = () => [think('Let me see.'), say('Listing.'), call('bash', { command: 'ls' })]
    const { model, send } = await strictGateway({ respond }, { protocol })
    const streamed = { text: [], thinking: [] }
    const reply = await send(HELLO, { onDelta: (kind, part) => streamed[kind].push(part) })

    expect(streamed).toEqual({ text: ['List', 'ing.'], thinking: ['Let me', ' see.'] })
    expect(reply.stopReason).toBe('tool_use')
    expect(reply.blocks).toMatchObject([
      { type: 'thinking', thinking: 'Let me see.' },
      { type: 'text', text: 'Listing.' },
      { type: 'tool_use', name: 'bash', input: { command: 'ls' } },
    ])
    expect(model.requests[0].usage).toMatchObject(reply.usage)

    const result = { type: 'tool_result', tool_use_id: reply.blocks[2].id, content: [text('a.txt')] } as Block
    await send([...HELLO, assistant(...reply.blocks), user(result, text('And then?'))])
    expect(model.rejections).toEqual([])
    expect(model.requests[1].toolResults).toMatchObject([{ name: 'bash', text: 'a.txt' }])
  })

  test('gives no call at all from a reply that was cut off', async () => {
    const respond = () => [call('bash', { command: 'ls' }), cutCall('bash', { command: 'rm -r build/old' })]
    const { send } = await strictGateway({ respond }, { protocol })
    expect(await send(HELLO)).toMatchObject({ stopReason: 'max_tokens', blocks: [] })
  })

  test.each([
    ['an early end', [say('Half'), endEarly()], 'broken-reply', 'retry'],
    [
      'a dropped connection',
      [say('Half'), dropConnection()],
      expect.stringMatching(/broken|unreachable/),
      'retry',
    ],
    ['an overload inside the stream', [say('Half'), errorEvent()], 'model-overloaded', 'back-off'],
    ['400', httpError(400), 'request-refused', 'none'],
    ['401', httpError(401), 'key-refused', 'none'],
    ['402', httpError(402), 'provider-limit', 'none'],
    ['403', httpError(403), 'request-refused', 'none'],
    ['404', httpError(404), 'model-not-found', 'none'],
    ['409', httpError(409), 'model-error', 'retry'],
    ['413', httpError(413), 'context-full', 'compact'],
    ['429', httpError(429), 'rate-limited', 'back-off'],
    ['a spend limit', httpError(429, { code: 'enforced_spend_limit_reached' }), 'provider-limit', 'none'],
    ['500', httpError(500), 'model-error', 'retry'],
    [
      'a 500 not to repeat',
      httpError(500, { headers: { 'x-should-retry': 'false' } }),
      'model-error',
      'none',
    ],
    ['504', httpError(504), 'model-error', 'retry'],
    ['529', httpError(529), 'model-overloaded', 'back-off'],
  ])('knows the remedy for %s, and leaves the retry to its caller', async (_, turn, code, remedy) => {
    const { model, send } = await strictGateway({ respond: () => turn }, { protocol })
    await expect(send(HELLO)).rejects.toMatchObject({ code, remedy })
    expect(model.requests).toHaveLength(1)
  })

  test('sends half a surrogate pair as U+FFFD, and a backslash before "ud83d" as it is', async () => {
    const { model, send } = await strictGateway({ respond: () => 'Fine.' }, { protocol })
    await send([user(text(`${'😀😀'.slice(0, 3)} \\ud83d`))])
    expect(model.requests[0].prompt).toBe('😀\ufffd \\ud83d')
  })

  test('gives a call a name that the server takes back', async () => {
    const respond = () => [call(''), call('bash<|channel|>commentary')]
    const { send } = await strictGateway({ respond }, { protocol })
    expect((await send(HELLO)).blocks.map(({ name }) => name)).toEqual([
      'unknown',
      'bash__channel__commentary',
    ])
  })

  test('a stream that is aborted is not a reply', async () => {
    const hold = gate()
    const { send } = await strictGateway({ respond: () => say('Half', hold) }, { protocol })
    const stop = new AbortController()
    const reason = new Error('Stopped')
    await expect(send(HELLO, { signal: stop.signal, onDelta: () => stop.abort(reason) })).rejects.toBe(reason)
  })

  test("sends nothing from this process's own variables", async () => {
    onTestFinished(() => void vi.unstubAllEnvs())
    for (const name of ['API_KEY', 'AUTH_TOKEN', 'ADMIN_KEY', 'ORG_ID']) {
      vi.stubEnv(`${protocol.toUpperCase()}_${name}`, 'from-the-process')
    }
    vi.stubEnv(`${protocol.toUpperCase()}_CUSTOM_HEADERS`, 'x-secret: from-the-process')
    const { gateway, received } = await cannedGateway(protocol, { json: { data: [{ id: 'small' }] } })
    expect(await gateway.list(30_000)).toEqual([{ id: 'small' }])
    expect(JSON.stringify(received)).not.toMatch(/from-the-process|authorization/)
  })

  test('says when the address leads to a web page, and does not try that again', async () => {
    const { send } = await cannedGateway(protocol, { html: '<!doctype html><title>Sign in</title>' })
    await expect(send(HELLO)).rejects.toMatchObject({ code: 'not-a-model-server', remedy: 'none' })
  })

  test('keeps a key that the server echoes out of the error', async () => {
    const json = { error: { message: 'Incorrect key: sk-very-secret' } }
    const { send } = await cannedGateway(protocol, { status: 401, json }, 'sk-very-secret')
    await expect(send(HELLO)).rejects.toThrow(/Incorrect key: \[key\]$/)
  })
})

describe('with a server that is not strict', () => {
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    choices: [{ delta, finish_reason }],
  })
  const chatCall = (id: string | undefined, json: string) =>
    chunk({ tool_calls: [{ index: 0, id, function: { name: 'bash', arguments: json } }] })

  test('reads a stream without usage, whose call comes whole', async () => {
    const block = { type: 'tool_use', id: 'functions.bash:0', name: 'bash', input: { command: 'ls' } }
    const { send } = await cannedGateway('anthropic', {
      events: [
        { type: 'message_start', message: {} },
        { type: 'novelty' },
        { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
        { type: 'content_block_start', index: 1, content_block: block },
        { type: 'message_stop' },
      ],
    })
    expect((await send(HELLO)).blocks).toEqual([{ ...block, id: 'functions_bash_0' }])
  })

  test('reads a whole message in place of a stream', async () => {
    const json = {
      content: [text('Hi')],
      stop_reason: 'end_turn',
      usage: { input_tokens: 5, output_tokens: 1 },
    }
    const { send } = await cannedGateway('anthropic', { json })
    expect(await send(HELLO)).toMatchObject({ blocks: [text('Hi')], usage: { input: 5, output: 1 } })
  })

  test('tells apart calls that share an index, and renames an id that was used before', async () => {
    const events = [chatCall('call_0', '{"n":1}'), chatCall('call_1', '{"n":2}'), chunk({}, 'stop')]
    const { send } = await cannedGateway('openai', { events })
    const first = await send(HELLO)
    const second = await send([...HELLO, assistant(...first.blocks)])
    expect(second.blocks).toMatchObject([{ input: { n: 1 } }, { input: { n: 2 } }])
    expect(new Set([...first.blocks, ...second.blocks].map(({ id }) => id)).size).toBe(4)
  })

  test('reads calls that have neither index nor id, and an input that comes as an object', async () => {
    const tool_calls = ['{"n":1}', { n: 2 }].map((input) => ({
      function: { name: 'bash', arguments: input },
    }))
    const { send } = await cannedGateway('openai', { events: [chunk({ tool_calls }, 'tool_calls')] })
    expect((await send(HELLO)).blocks.map(({ input }) => input)).toEqual([{ n: 1 }, { n: 2 }])
  })

  test('never passes on a call whose input is not JSON', async () => {
    const { send } = await cannedGateway('openai', {
      events: [chatCall('a', '{"n":'), chunk({}, 'tool_calls')],
    })
    await expect(send(HELLO)).rejects.toMatchObject({ code: 'broken-reply' })
  })

  test("sends a tool's image after the tool's message, where chat servers take it", async () => {
    const { send, received } = await cannedGateway('openai', {
      events: [chunk({ content: 'A dot.' }, 'stop')],
    })
    const image = {
      type: 'image',
      source: { type: 'base64', media_type: 'image/png', data: 'AAAA' },
    } as const
    await send([
      ...HELLO,
      assistant({ type: 'tool_use', id: 'a', name: 'bash', input: {} }),
      user({ type: 'tool_result', tool_use_id: 'a', content: [image] }),
    ])
    expect(received[0].body.messages.slice(-2)).toEqual([
      { role: 'tool', tool_call_id: 'a', content: 'The image follows.' },
      { role: 'user', content: [{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } }] },
    ])
  })
})

test("leaves another model's unsigned thinking out of a request to Claude", async () => {
  const { model, send } = await strictGateway({ respond: () => 'Fine.' })
  await send([
    ...HELLO,
    assistant({ type: 'thinking', thinking: 'Hm.', signature: '' }, text('Hi')),
    ...HELLO,
  ])
  expect(model.requests[0].body.messages[1].content).toMatchObject([text('Hi')])
})

test("keeps call ids within OpenAI's 40 characters, paired and apart", async () => {
  const { model, send } = await strictGateway({ respond: () => 'Fine.' }, { protocol: 'openai' })
  const ids = ['a'.repeat(40), `${'a'.repeat(40)}1`, `${'a'.repeat(40)}2`]
  await send([
    ...HELLO,
    assistant(...ids.map((id, at) => ({ type: 'tool_use', id, name: `tool${at}`, input: {} }))),
    user(...ids.map((id, at) => ({ type: 'tool_result', tool_use_id: id, content: [text(`result${at}`)] }))),
  ])
  expect(model.requests[0].toolResults).toMatchObject([
    { name: 'tool0', text: 'result0', id: ids[0] },
    { name: 'tool1', text: 'result1' },
    { name: 'tool2', text: 'result2' },
  ])
})

test.each([
  ['too many images', 601, 1],
  ['many images that are too large together', 21, 2001],
  ['an image that is too large', 1, 8001],
])('%s can be cured by a summary', async (_, count, side) => {
  const { send } = await strictGateway({ respond: () => 'Fine.' })
  const bytes = Buffer.alloc(24, '\x89PNG', 'latin1')
  for (const at of [16, 20]) bytes.writeUInt32BE(side, at)
  const source = { type: 'base64', media_type: 'image/png', data: bytes.toString('base64') }
  await expect(send([user(...Array(count).fill({ type: 'image', source }))])).rejects.toMatchObject({
    code: 'context-full',
    remedy: 'compact',
  })
})

test('asks for thinking only of a model that takes it', async () => {
  const { model, send } = await strictGateway({ respond: () => 'Fine.' })
  await send(HELLO)
  await send(HELLO, { settings: { ...SETTINGS, model: 'claude-haiku-4-5' } })
  expect(model.requests.map(({ body }) => body.thinking)).toEqual([
    { type: 'adaptive', display: 'summarized' },
    undefined,
  ])
})

import Anthropic from '@anthropic-ai/sdk'
import { describe, expect, test } from 'vitest'
import {
  begin,
  call,
  countTokens,
  cutCall,
  dropConnection,
  endEarly,
  errorEvent,
  gate,
  httpError,
  say,
  scripted,
  stall,
  stopWith,
  think,
  until,
} from '../index.ts'
import { assistant, MODEL, serve, text, toolResult, toolUse, user } from './server.fixture.ts'

describe('replies', () => {
  test.each(['create', 'stream'])('thinking, text and calls arrive whole through %s', async (way) => {
    const server = await serve({
      respond: () => [think('Hm.'), 'Look 🌊.', call('look', { at: 'a' }), call('look')],
    })
    const reply = await (way === 'create' ? server.create() : server.stream().finalMessage())
    expect(reply.content).toMatchObject([
      { type: 'thinking', thinking: 'Hm.' },
      text('Look 🌊.'),
      { type: 'tool_use', name: 'look', input: { at: 'a' } },
      { type: 'tool_use', input: {} },
    ])
    expect(reply.stop_reason).toBe('tool_use')
    expect(reply.usage).toMatchObject({ input_tokens: 1, output_tokens: countTokens({ messages: [reply] }) })

    const results = reply.content.slice(2).map(({ id }) => toolResult(id))
    await server.create([user('Hi'), assistant(reply.content), user(results)])
    expect(server.model.requests.map(({ state }) => state)).toEqual(['answered', 'answered'])
  })

  test('gates hold a stream before it begins and in the middle of its text', async () => {
    const [before, middle] = [gate(), gate()]
    const { stream, model } = await serve({ respond: () => [before, say('One ', middle, 'two')] })
    let seen = ''
    const reply = stream().on('text', (delta) => {
      seen += delta
    })
    await before.reached
    expect(model.requests[0].usage.input).toBe(0)
    before.open()
    await until(() => seen === 'One ')
    expect(model.requests[0].state).toBe('open')
    middle.open()
    expect(await reply.finalText()).toBe('One two')
  })

  test('a request tells its latest prompt, the replies since and the last results', async () => {
    const { create, model } = await serve()
    await create(
      [
        user([text('First'), text('Second')]),
        assistant([toolUse('a')]),
        user([toolResult('a', 'seen'), text('<merge>\nX')]),
      ],
      { system: 'Be brief.' },
    )
    const [request] = model.requests
    expect([request.prompt, request.replies, request.system, request.key]).toEqual([
      'Second',
      1,
      'Be brief.',
      model.apiKey,
    ])
    expect(request.toolResults).toEqual([{ id: 'a', name: 'look', text: 'seen', isError: false }])
    expect(request.text).toBe('First\n\nSecond\n\nseen\n\n<merge>\nX')
  })

  test('a script is picked by the latest prompt that matches, and fails loudly when it runs out', async () => {
    const { create, model } = await serve({
      respond: scripted({ fix: ['a', 'b'], 'fix it': [({ prompt }) => prompt] }),
    })
    const said = async (...messages) => (await create(messages)).content[0].text
    expect(await said(user('fix'))).toBe('a')
    expect(await said(user('fix'), assistant('a'), user('steer'))).toBe('b')
    expect(await said(user('fix'), assistant('a'), user('now fix it'))).toBe('now fix it')
    await expect(said(user('other'))).rejects.toThrow('No script has reply 1')
    expect(model.rejections).toHaveLength(1)
  })

  test('without bodies it still keeps usage, and counts the requests open at once', async () => {
    const held = gate()
    const { create, model } = await serve({ keepBodies: false, respond: ({ prompt }) => [held, prompt] })
    const replies = Promise.all([create(), create(), create()])
    await until(() => held.arrivals === 3)
    held.open()
    await replies
    await create()
    expect(model.peakOpen).toBe(3)
    expect(model.requests[0].usage).toMatchObject({ input: 1, output: 1 })
    expect(() => model.requests[0].body).toThrow('keepBodies')
  })
})

describe('faults', () => {
  test('a status carries its type, code and headers, and is no rejection', async () => {
    const { create, model } = await serve({
      respond: () => httpError(429, { code: 'spent', headers: { 'retry-after': '7' } }),
    })
    const error = await create().catch((thrown) => thrown)
    expect(error).toMatchObject({ status: 429, type: 'rate_limit_error', errorCode: 'spent' })
    expect(error.headers.get('retry-after')).toBe('7')
    expect(model.rejections).toEqual([])
  })

  test.each([
    ['a connection dropped at once', dropConnection(), Anthropic.APIConnectionError],
    ['a connection dropped mid-stream', ['So', dropConnection()], Anthropic.APIConnectionError],
    ['an error event', ['So', errorEvent()], /overloaded_error/],
    ['an early end', ['So', endEarly()], /ended/],
  ])('%s fails the stream', async (_, turn, error) => {
    const { stream, model } = await serve({ respond: () => turn })
    await expect(stream().finalMessage()).rejects.toThrow(error)
    expect(model.requests[0].state).toBe('faulted')
  })

  test('a stalled stream stays open until the client hangs up', async () => {
    const { stream, model } = await serve({ respond: () => [begin(), stall()] })
    const reply = stream()
    await reply.emitted('streamEvent')
    reply.abort()
    await expect(reply.done()).rejects.toThrow(Anthropic.APIUserAbortError)
    await until(() => model.requests[0].state === 'aborted')
  })

  test('a cut call has a plausible part of its input', async () => {
    const { stream } = await serve({ respond: () => cutCall('write', { path: 'a', content: 'long text' }) })
    const reply = await stream().finalMessage()
    expect(reply.stop_reason).toBe('max_tokens')
    expect(reply.content[0].input.path).toBe('a')
    expect(reply.content[0].input.content).not.toBe('long text')
  })

  test('a reply may be empty, with any stop reason', async () => {
    const { stream } = await serve({ respond: () => stopWith('refusal') })
    expect(await stream().finalMessage()).toMatchObject({
      content: [],
      stop_reason: 'refusal',
      stop_details: { type: 'refusal' },
    })
  })
})

test('only its own keys are accepted', async () => {
  const { client, model } = await serve({ apiKey: ['one', 'two'] })
  await client.withOptions({ apiKey: 'two' }).models.list()
  await expect(client.withOptions({ apiKey: 'three' }).models.list()).rejects.toThrow(
    Anthropic.AuthenticationError,
  )
  expect(model.rejections).toMatchObject([{ status: 401, type: 'authentication_error' }])
})

test('it lists models, counts tokens and enforces a small window', async () => {
  const { client, create } = await serve({ contextWindow: 10 })
  expect((await client.models.list()).data.map(({ id }) => id)).toContain('local-model')
  expect(await client.models.retrieve(MODEL)).toMatchObject({ id: MODEL, max_input_tokens: 10 })
  await expect(client.models.retrieve('nope')).rejects.toThrow(Anthropic.NotFoundError)
  const messages = [user('x'.repeat(41))]
  expect(await client.messages.countTokens({ model: MODEL, messages })).toEqual({ input_tokens: 11 })
  await expect(create(messages)).rejects.toThrow('prompt is too long: 11 tokens > 10 maximum')
})

import { describe, expect, test } from 'vitest'
import { begin, gate, httpError, say, until } from '../../index.ts'
import { assistant, png, serve, text, tool, toolResult, toolUse, user } from '../server.fixture.ts'

const MINUTE = 60_000
const tokens = (count: number, letter = 'a') => text(letter.repeat(count * 4))
const mark = (block, ttl = '5m') => ({ ...block, cache_control: { type: 'ephemeral', ttl } })
const shared = tokens(1000)

async function cacheServer(options = {}) {
  const server = await serve(options)
  /** Read, written and uncached tokens. */
  async function bill(messages, extra = {}) {
    const { usage } = await server.create(messages, extra)
    return [usage.cache_read_input_tokens, usage.cache_creation_input_tokens, usage.input_tokens]
  }
  return { ...server, bill, send: (...blocks) => bill([user(blocks)]) }
}

describe('writes and reads', () => {
  test('entries are written only at markers, and read only through one', async () => {
    const { send } = await cacheServer()
    expect(await send(shared, mark(tokens(10, 'b')), tokens(3))).toEqual([0, 1010, 3])
    expect(await send(shared, tokens(10, 'b'))).toEqual([0, 0, 1010])
    expect(await send(shared, mark(tokens(10, 'c')))).toEqual([0, 1010, 0])
    expect(await send(shared, tokens(10, 'b'), mark(tokens(5)))).toEqual([1010, 5, 0])
  })

  test("neither Claude Code's attribution nor a deferred tool is a part of the prefix", async () => {
    const { bill } = await cacheServer()
    const messages = [user([mark(shared)])]
    const from = (entry) => [text(`x-anthropic-billing-header: cc_entrypoint=${entry};`), text('Be brief.')]
    const [, written] = await bill(messages, { system: from('cli') })
    const tools = [{ ...tool('later'), defer_loading: true }]
    expect(await bill(messages, { system: from('sdk-cli'), tools })).toEqual([written, 0, 0])
    expect((await bill(messages, { system: from('cli').reverse() }))[0]).toBe(0)
  })

  test("a prefix below the model's minimum is silently not cached", async () => {
    const { send, bill } = await cacheServer()
    expect(await send(mark(tokens(511)))).toEqual([0, 0, 511])
    expect(await send(mark(tokens(512)))).toEqual([0, 512, 0])
    expect(await bill([user([mark(shared)])], { model: 'claude-haiku-4-5' })).toEqual([0, 0, 1000])
  })

  test.each([
    [19, 1000],
    [20, 0],
  ])('a marker %i positions past an entry reads %i tokens', async (distance, read) => {
    const { send } = await cacheServer()
    await send(mark(shared))
    const [found] = await send(shared, ...Array(distance - 1).fill(tokens(1)), mark(tokens(1)))
    expect(found).toBe(read)
  })

  test('a run of calls, and a run of results, is one position', async () => {
    const { send, bill } = await cacheServer()
    await send(mark(shared))
    const ids = Array.from({ length: 30 }, (_, index) => `call${index}`)
    const results = [...ids.map((id) => toolResult(id)), mark(tokens(1))]
    expect((await bill([user([shared]), assistant(ids.map(toolUse)), user(results)]))[0]).toBe(1000)
  })

  test('a top-level marker goes on the last block, and a request for no tokens warms the cache', async () => {
    const { send, create } = await cacheServer()
    const warming = await create([user([shared])], { max_tokens: 0, cache_control: { type: 'ephemeral' } })
    expect(warming.content).toEqual([])
    expect(await send(mark(shared))).toEqual([1000, 0, 0])
  })

  test("an entry is readable from its writer's first content, and never if the writer fails before", async () => {
    const [beforeContent, midText] = [gate(), gate()]
    const turns = [httpError(529), [begin(), beforeContent, say('a', midText)], [gate()]]
    const { model, stream, send } = await cacheServer({ respond: () => turns.shift() ?? 'Hello.' })
    await expect(send(mark(shared))).rejects.toThrow('529')
    const leader = stream([user([mark(shared)])])
    await beforeContent.reached
    turns[0] = [begin(), midText]
    const early = send(mark(shared))
    await until(() => model.requests.length === 3)
    beforeContent.open()
    await leader.emitted('text')
    expect(await send(mark(shared))).toEqual([1000, 0, 0])
    midText.open()
    expect(await early).toEqual([0, 1000, 0])
    expect((await leader.finalMessage()).usage.cache_creation_input_tokens).toBe(1000)
  })
})

describe('lifetimes', () => {
  test.each([
    ['5m', 5],
    ['1h', 60],
  ])('a %s entry lasts that long after its latest read', async (ttl, minutes) => {
    const { model, send } = await cacheServer()
    const reads = []
    for (const wait of [0, minutes * MINUTE - 1, minutes * MINUTE - 1, minutes * MINUTE]) {
      model.advanceClock(wait)
      reads.push((await send(mark(shared, ttl)))[0])
    }
    expect(reads).toEqual([0, 1000, 1000, 0])
  })

  test("a lifetime counts from the request's start", async () => {
    let time = 0
    const slowly = () => {
      time += 5 * MINUTE
      return 'Late.'
    }
    const { send } = await cacheServer({ now: () => time, respond: slowly })
    await send(mark(shared))
    expect(await send(mark(shared))).toEqual([0, 1000, 0])
  })

  test.each([
    [true, 1000],
    [false, 0],
  ])('with renewsEarlierEntries %s, an older step reads %i', async (renewsEarlierEntries, read) => {
    const { model, send } = await cacheServer({ renewsEarlierEntries })
    await send(mark(shared), mark(tokens(5)))
    model.advanceClock(4 * MINUTE)
    await send(shared, mark(tokens(5)))
    model.advanceClock(4 * MINUTE)
    expect((await send(mark(shared)))[0]).toBe(read)
  })

  test('writes are split by lifetime, past the longest hit', async () => {
    const { send, stream } = await cacheServer()
    await send(mark(shared))
    const { usage } = await stream([user([shared, mark(tokens(30), '1h'), mark(tokens(7))])]).finalMessage()
    expect(usage.cache_creation).toEqual({ ephemeral_1h_input_tokens: 30, ephemeral_5m_input_tokens: 7 })
  })
})

describe('what a change loses', () => {
  const big = { ...tool('look'), description: 'x'.repeat(4000) }
  const base = { tools: [mark(big)], system: [mark(shared)], messages: [user([mark(shared)])] }
  test.each([
    ['max_tokens', { max_tokens: 9 }, 3],
    ['a message', { messages: [user([mark(tokens(1000, 'b'))])] }, 2],
    ['an added image', { messages: [user([mark(shared), png(1)])] }, 2],
    ['effort', { output_config: { effort: 'low' } }, 2],
    ['thinking', { thinking: { type: 'adaptive' } }, 2],
    ['tool_choice', { tool_choice: { type: 'none' } }, 2],
    ['the system text', { system: [mark(tokens(1000, 'b'))] }, 1],
    ['speed', { speed: 'fast' }, 1],
    ["the order of a tool's keys", { tools: [mark({ description: '', ...big })] }, 0],
    ['the model', { model: 'claude-sonnet-5-6' }, 0],
  ])('%s', async (_, change, sectionsKept) => {
    const { bill } = await cacheServer()
    const [, all] = await bill([], base)
    expect((await bill([], { ...base, ...change }))[0]).toBe([0, all - 2000, all - 1000, all][sectionsKept])
  })
})

test.each([
  ['five markers', Array(5).fill(mark(shared)), {}, 'at most 4'],
  ['four markers and a top-level one', [...Array(4).fill(mark(shared)), shared], mark({}), 'at most 4'],
  ['an hour after five minutes', [mark(shared), mark(shared, '1h')], {}, 'must not come after'],
  ['an unknown lifetime', [mark(shared, '2h')], {}, 'unknown type or ttl'],
])('it rejects %s', async (_, blocks, extra, problem) => {
  const { create } = await serve()
  await expect(create([user(blocks)], extra)).rejects.toThrow(problem)
})

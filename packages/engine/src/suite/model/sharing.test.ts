import { call, type ReceivedRequest, scripted, think } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const LONG = `Read this. ${'abcd'.repeat(20_000)}`
const tasks = (count: number) => Array.from({ length: count }, (_, index) => `Task ${index}`)
const inputUsd = (requests: ReceivedRequest[]) =>
  requests.reduce(
    (sum, { usage }) => sum + (usage.input * 4 + usage.cacheRead * 0.2 + usage.cacheWrite * 5) / 1e6,
    0,
  )

test('five forks send the same bytes up to their instructions, and each reads the cache', async () => {
  const h = await harness({
    respond: scripted({ Read: [[think('Look.'), call('glob', { pattern: '*' })]] }, 'Done.'),
  })
  const base = await h.run(LONG)
  h.model.requests.length = 0
  const forks = await h.fork(base.id, tasks(5))

  const prefixes = h.model.requests.map(({ body, blocks }) =>
    JSON.stringify([body.model, body.thinking, body.tools, body.system, blocks.slice(0, -1)]),
  )
  expect(new Set(prefixes).size).toBe(1)
  for (const { usage } of forks) expect(usage.cacheRead).toBeGreaterThan(20_000)
  for (const { usage } of forks) expect(usage.cacheWrite + usage.input).toBeLessThan(20)
})

test('what was spent before a fork is counted once, through ten forks and their merge', async () => {
  const h = await harness({ respond: ({ prompt }) => (prompt === 'Spend' ? 'abcd'.repeat(50_000) : 'Done.') })
  const base = await h.run('Spend')
  expect(base.costUsd).toBeCloseTo(1, 1)
  const forks = await h.fork(base.id, tasks(10))
  await h.engine.merges.start(base.id, { sources: forks.map(({ id }) => id) })
  await h.send(base.id, 'Go on')

  const billed =
    inputUsd(h.model.requests) + h.model.requests.reduce((sum, { usage }) => sum + usage.output * 20e-6, 0)
  const branches = [h.branch(base.id), ...forks]
  const steps = new Map(
    branches.flatMap(({ id }) => h.log(id)).map(({ id, spend }) => [id, spend?.costUsd ?? 0]),
  )
  expect(h.kernel.store.spend.ofRun(base.run).costUsd).toBeCloseTo(billed, 9)
  expect(branches.reduce((sum, { costUsd }) => sum + costUsd, 0)).toBeCloseTo(billed, 9)
  expect([...steps.values()].reduce((sum, cost) => sum + cost)).toBeCloseTo(billed, 9)
})

test.each(['warm', 'cold'])(
  'the estimate for ten %s forks is within a tenth of what they then cost',
  async (cache) => {
    const h = await harness({ respond: () => 'Done.' })
    const base = await h.run(LONG)
    if (cache === 'cold') {
      h.model.advanceClock(6 * 60_000)
      await h.restart()
    }
    const { costUsd, context } = await h.engine.runs.estimate(base.head, { count: 10 })
    expect(context.cached?.through).toEqual(cache === 'warm' ? { message: 0, block: 1 } : undefined)
    await h.fork(base.id, tasks(10))
    expect(Math.abs(costUsd / inputUsd(h.model.requests.slice(1)) - 1)).toBeLessThan(0.1)
  },
)

test.each([
  ['model', { model: 'claude-sonnet-5-6' }],
  ['effort', { effort: 'low' }],
])('a fork with another %s is told what cache it loses, and does lose it', async (cause, wish) => {
  const h = await harness({ respond: () => [think('So.'), 'Done.'] })
  const base = await h.run(LONG)
  const { loses } = await h.engine.runs.estimate(base.head, { count: 1, ...wish })
  expect(loses?.cause).toBe(cause)
  expect(loses?.tokens).toBeGreaterThan(19_000)

  const [fork] = await h.fork(base.id, ['Again'], wish)
  expect(fork).toMatchObject({ model: wish, result: { verdict: 'done' } })
  expect(fork.usage.cacheWrite).toBeGreaterThan(20_000)
  expect(h.log(fork.id).at(-1).detail.notices).toBeUndefined()
})

test('a reply says so when a predicted hit missed, and only then', async () => {
  const h = await harness({ respond: () => 'Done.' })
  const { id } = await h.run(LONG)
  await h.send(id, 'Warm')
  h.model.advanceClock(6 * 60_000)
  await h.send(id, 'Evicted')
  const notices = h
    .log(id)
    .flatMap(({ kind, detail }) => (kind === 'reply' ? [detail.notices?.[0].code] : []))
  expect(notices).toEqual([undefined, undefined, 'cache-miss'])
})

test('forks that go on together after their cache has expired write the shared part once', async () => {
  const h = await harness({ respond: () => 'Done.' })
  const forks = await h.fork((await h.run(LONG)).id, tasks(5))
  h.model.advanceClock(6 * 60_000)
  await h.restart()
  await Promise.all(forks.map(({ id }) => h.send(id, 'Go on')))
  expect(h.model.requests.slice(-5).filter(({ usage }) => usage.cacheWrite > 20_000)).toHaveLength(1)
})

test('the one-hour cache is billed as such, and serves a fork half an hour later', async () => {
  const h = await harness({ respond: () => 'Done.' })
  const base = await h.run(LONG, { options: { cacheTtl: '1h' } })
  expect(base.costUsd).toBeCloseTo((base.usage.cacheWrite * 8 + base.usage.output * 20) / 1e6, 9)
  h.model.advanceClock(30 * 60_000)
  expect((await h.fork(base.id, ['Later']))[0].usage.cacheRead).toBeGreaterThan(20_000)
})

test("the context's size is the server's own count at a reply", async () => {
  const h = await harness({ respond: () => 'Done.' })
  const { head, usage } = await h.run(LONG)
  expect(await h.engine.runs.context(head)).toMatchObject({
    tokens: usage.cacheWrite + usage.output,
    window: 1e6,
  })
})

test.each(['anthropic', 'openai'])(
  'a pasted image and one read from a file reach a model over %s',
  async (provider) => {
    const base64 =
      'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
    const h = await harness({
      files: { 'dot.png': Buffer.from(base64, 'base64') },
      respond: scripted({ Compare: [call('read_file', { path: 'dot.png' })] }, 'The same.'),
    })
    const environment = { ...h.environment, openai: { baseUrl: h.model.openaiUrl, apiKey: h.model.apiKey } }
    const images = [{ mediaType: 'image/png', base64 }]
    await h.run('Compare', { provider, model: 'local-model', environment, images })
    expect(JSON.stringify(h.model.requests[1].body).split(base64)).toHaveLength(3)
  },
)

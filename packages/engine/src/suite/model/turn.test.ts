import { type ServerEvent, textOf } from '@anabranch/core'
import {
  call,
  cutCall,
  dropConnection,
  endEarly,
  errorEvent,
  gate,
  httpError,
  type Respond,
  say,
  scripted,
  stopWith,
  type Turn,
  think,
  until,
} from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

/** Answers each request with the next turn, whatever it asks. */
const inOrder =
  (...turns: Turn[]): Respond =>
  () =>
    turns.shift() ?? 'Done.'

const start = (respond: Respond) => harness({ respond, registry: { retryBaseMs: 1 } })

test('records a reply with its usage, its cost and the size of the context', async () => {
  const h = await start(() => [think('Easy.'), say('Hello.')])
  const branch = await h.run('Greet me')
  const { input, cacheWrite, output } = h.model.requests[0].usage

  expect(branch.result).toMatchObject({ verdict: 'done', summary: 'Hello.' })
  expect(branch.costUsd).toBeCloseTo((input * 4 + cacheWrite * 5 + output * 20) / 1e6, 9)
  expect(h.log(branch.id).at(-1)).toMatchObject({
    spend: { usage: branch.usage, costUsd: branch.costUsd },
    detail: { contextTokens: input + cacheWrite + output },
  })
})

test('never runs a call that was cut off, and asks again with a higher limit', async () => {
  const write = (content: string) => ({ path: 'a.txt', content })
  const h = await start(
    inOrder(cutCall('write_file', write('the first half')), call('write_file', write('whole'))),
  )
  const branch = await h.run('Write it')

  expect(h.log(branch.id).map(({ kind }) => kind)).toEqual(['prompt', 'reply', 'tool', 'reply'])
  expect(h.filesAt(branch.id)).toEqual({ 'a.txt': 'whole' })
  expect(h.model.requests.map(({ body }) => body.max_tokens)).toEqual([16_000, 64_000, 16_000])
  expect(h.kernel.store.spend.ofRun(branch.run).requests).toBe(3)
})

test.each([
  [
    'a reply that is always cut off',
    cutCall('write_file', { path: 'a', content: 'abcdef' }),
    'reply-too-long',
    3,
  ],
  ['a refusal', [say('I will'), stopWith('refusal')], 'model-refused', 1],
  ['a stop reason that is not known', [say('Hm'), stopWith('novelty')], 'unexpected-stop', 1],
  [
    'a window that one prompt fills',
    [say('Hm'), stopWith('model_context_window_exceeded')],
    'context-full',
    1,
  ],
  ['a bad request', httpError(400), 'request-refused', 1],
  ['a spend limit', httpError(429, { code: 'enforced_spend_limit_reached' }), 'provider-limit', 1],
  ['a server that keeps failing', httpError(500), 'model-error', 5],
  ['a wait of an hour', httpError(429, { headers: { 'retry-after': '3600' } }), 'rate-limited', 1],
])('fails the branch for %s, records none of it, and can be resumed', async (_, turn, code, requests) => {
  const h = await start(() => turn)
  const branch = await h.run('Try')
  expect(branch.result).toMatchObject({ verdict: 'failed', reason: { code } })
  expect(h.log(branch.id)).toHaveLength(1)
  expect(h.kernel.store.spend.ofRun(branch.run).requests).toBe(requests)

  h.model.respond = () => 'Now it works.'
  await h.kernel.control.resumeBranch(branch.id)
  expect((await h.rest(branch)).result?.verdict).toBe('done')
})

test.each([
  ['an early end', [say('Half'), endEarly()]],
  ['a dropped connection', [say('Half'), dropConnection()]],
  ['an error in the stream', [say('Half'), errorEvent()]],
  ['an overload', httpError(529)],
  [
    'a failed schema',
    [call('write_file', { path: 'a', content: '' }), stopWith('schema_enforcement_failed')],
  ],
])('tries again after %s, says so, and bills both attempts', async (_, turn) => {
  const h = await start(inOrder(turn, 'Whole.'))
  const branch = await h.run('Try')

  expect(h.log(branch.id).slice(1)).toMatchObject([
    { name: 'Whole.', detail: { notices: [{ code: 'retried' }] } },
  ])
  expect(h.kernel.store.spend.ofRun(branch.run).requests).toBe(2)
  expect(branch.usage.cacheWrite).toBe(h.model.requests.reduce((sum, { usage }) => sum + usage.cacheWrite, 0))
})

test('shows why it waits to retry, and a stop ends the wait', async () => {
  const h = await start(() => httpError(429, { headers: { 'retry-after': '500' } }))
  const events: ServerEvent[] = []
  h.kernel.events.subscribe(undefined, (batch) => events.push(...batch))
  const { id } = await h.startRun('Try')

  const { activity } = await until(() => events.find((event) => event.activity?.kind === 'retrying'))
  expect(activity.title).toMatch(/rate limit.*Try 2 in 8 min/)
  expect((await h.kernel.control.stopBranch(id)).status).toBe('stopped')
})

test('continues a paused turn, and records its parts as one reply', async () => {
  const h = await start(inOrder([say('First.'), stopWith('pause_turn')], 'Second.'))
  const branch = await h.run('Go', { model: 'claude-haiku-4-5' })
  expect(h.model.requests[1].body.messages.at(-1).role).toBe('assistant')
  expect(textOf(h.kernel.history.at(branch.head).content().blocks)).toBe('First.\n\nSecond.')
})

test('goes on after an empty reply, and after one that is only thinking', async () => {
  const h = await start(inOrder([], think('Hm.')))
  const { id } = await h.run('One')
  await h.send(id, 'Two')
  expect((await h.send(id, 'Three')).result).toMatchObject({ verdict: 'done', summary: 'Done.' })
})

test('bills what a stopped reply had used, on no step', async () => {
  const hold = gate()
  const h = await start(() => say('Half', hold))
  const events: ServerEvent[] = []
  h.kernel.events.subscribe(undefined, (batch) => events.push(...batch))
  const { id } = await h.startRun('Go')
  await until(() => events.some((event) => event.activity?.kind === 'writing'))
  await h.kernel.control.stopBranch(id)

  expect(h.branch(id).usage.cacheWrite).toBe(h.model.requests[0].usage.cacheWrite)
  expect(h.log(id)).toMatchObject([{ kind: 'prompt', spend: undefined }])
})

test("one fork's fault leaves its siblings alone", async () => {
  const h = await start(scripted({ Bad: [httpError(400)] }, 'Done.'))
  const forks = await h.fork((await h.run('Read')).id, ['Bad', 'Good', 'Fine'])
  expect(forks.map(({ result }) => result?.verdict)).toEqual(['failed', 'done', 'done'])
})

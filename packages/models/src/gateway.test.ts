import { gate, httpError, say, stall, until } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { assistant, filler, SETTINGS, strictGateway, text, user } from './gateway.fixture.ts'

const BASE = [user(filler(5000)), assistant(text('I have read it.'))]
const fork = (index: number) => [...BASE, user(text(`Task ${index}`))]
const range = (length: number) => Array.from({ length }, (_, index) => index)

test("holds a fan-out until the leader's first content, and no longer", async () => {
  const [before, during] = [gate(), gate()]
  const { model, send } = await strictGateway({ respond: () => [before, say('Working', during)] })
  let held = 0
  const onWait = () => void held++
  const replies = range(5).map((index) => send(fork(index), { ownBlocks: 1, onWait }))

  await until(() => held === 4 && before.arrivals > 0)
  expect(model.requests).toHaveLength(1)
  before.open()
  await until(() => during.arrivals === 5)
  during.open()
  await Promise.all(replies)
  expect(model.requests.map(({ usage }) => usage.cacheRead > 5000)).toEqual([false, true, true, true, true])
})

test('makes one follower the leader when the leader fails', async () => {
  const { model, send } = await strictGateway({
    respond: () => (model.requests.length === 1 ? httpError(400) : 'Done'),
  })
  const outcomes = await Promise.allSettled(range(5).map((index) => send(fork(index), { ownBlocks: 1 })))
  expect(outcomes.filter(({ status }) => status === 'rejected')).toHaveLength(1)
  expect(model.requests.filter(({ usage }) => usage.cacheWrite > 5000)).toHaveLength(1)
})

test('makes one follower the leader when the leader stalls', async () => {
  const patience = [20]
  const { model, send } = await strictGateway(
    { respond: ({ prompt }) => (prompt === 'Task 0' ? stall() : 'Done') },
    { stallMs: () => patience.pop() ?? 60_000 },
  )
  const stop = new AbortController()
  const [leader, ...followers] = range(5).map((index) =>
    send(fork(index), { ownBlocks: 1, signal: stop.signal }),
  )
  await Promise.all(followers)
  expect(model.requests.filter(({ usage }) => usage.cacheWrite > 5000)).toHaveLength(1)
  stop.abort()
  await expect(leader).rejects.toThrow()
})

test('lets everyone go once two leaders have stalled', async () => {
  const hold = gate()
  const patience = [10, 10]
  const { send } = await strictGateway(
    { respond: () => [hold, 'Done'] },
    { stallMs: () => patience.pop() ?? 60_000 },
  )
  const replies = range(6).map((index) => send(fork(index), { ownBlocks: 1 }))
  await until(() => hold.arrivals === 6)
  hold.open()
  expect(await Promise.all(replies)).toHaveLength(6)
})

test('does not make unrelated conversations wait for each other', async () => {
  const hold = gate()
  const { send } = await strictGateway({ respond: () => [hold, 'Done'] })
  const replies = range(3).map((index) => send([user(text(`Run ${index}`), filler(1000))]))
  await until(() => hold.arrivals === 3)
  hold.open()
  expect(await Promise.all(replies)).toHaveLength(3)
})

test('keeps to the cap on requests, and a stopped waiter gives up its place', async () => {
  const hold = gate()
  const { model, send } = await strictGateway(
    { respond: () => say('Working', hold) },
    { maxRequests: () => 3 },
  )
  const stop = new AbortController()
  const replies = range(9).map((index) => send(fork(index), index === 8 ? { signal: stop.signal } : {}))
  await until(() => hold.arrivals === 3)
  stop.abort()
  await expect(replies.pop()).rejects.toThrow()
  hold.open()
  await Promise.all(replies)
  expect(model.requests).toHaveLength(8)
  expect(model.peakOpen).toBe(3)
})

test('holds every request for as long as a throttled one was told to wait', async () => {
  const arrivals: number[] = []
  const { send } = await strictGateway({
    respond: () =>
      arrivals.push(Date.now()) === 1 ? httpError(429, { headers: { 'retry-after': '0.2' } }) : 'Done',
  })
  await expect(send([user(text('First'))])).rejects.toMatchObject({ retryAfterMs: 200 })
  await send([user(text('Unrelated'))])
  expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(200)
})

test('reaches an entry that lies further back than a marker looks', async () => {
  const { model, send } = await strictGateway({ respond: () => 'Done' })
  await send(BASE.slice(0, 1))
  await send([
    ...BASE,
    ...range(15).flatMap((n) => [user(text(`Q${n}`)), assistant(text(`A${n}`))]),
    user(text('So?')),
  ])
  expect(model.requests[1].usage.cacheRead).toBeGreaterThan(5000)
})

test('asks for the one-hour cache when told to, and expects it to last', async () => {
  const { model, gateway, send } = await strictGateway({ respond: () => 'Done' })
  await send(fork(0), { ttl: '1h' })
  const { usage } = model.requests[0]
  expect(usage.cacheWrite1h).toBe(usage.cacheWrite)
  const { hit } = gateway.forecast({ settings: SETTINGS, messages: fork(1) })
  expect(hit?.expiresAt).toBeGreaterThan(Date.now() + 50 * 60_000)
})

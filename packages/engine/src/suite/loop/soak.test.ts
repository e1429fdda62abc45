import { readdirSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { textOf } from '@anabranch/core'
import {
  call,
  cutCall,
  dropConnection,
  endEarly,
  errorEvent,
  httpError,
  say,
  seededRandom,
  stopWith,
  until,
} from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc')

function footprint() {
  collect()
  return { heap: process.memoryUsage().heapUsed, files: readdirSync('/dev/fd').length }
}

test('200 branches at once, with a fifth of the responses failing, all get a verdict and keep their own text', async () => {
  const random = seededRandom(11)
  const faults = [
    () => httpError(529),
    () => httpError(429, { headers: { 'retry-after-ms': '1' } }),
    () => httpError(500),
    () => httpError(400),
    (name) => [say(`${name} cut`), dropConnection()],
    (name) => [say(`${name} cut`), errorEvent()],
    (name) => [say(`${name} cut`), endEarly()],
    () => cutCall('write_file', { path: 'cut.txt', content: 'never' }),
    (name) => [say(`${name} refused`), stopWith('refusal')],
  ]
  const respond = ({ prompt: name, replies }) => {
    if (name !== 'start' && random.next() < 0.2) return random.pick(faults)(name)
    return replies === 0
      ? [say(name, ' works'), call('write_file', { path: 'who.txt', content: name })]
      : say(name, ' is done')
  }
  const h = await harness({ respond, keepBodies: false, registry: { retryBaseMs: 1, maxRequests: 200 } })
  const root = await h.run('start', { options: { budgetUsd: null } })
  const before = footprint()

  const strays = []
  const names = Array.from({ length: 200 }, (_, n) => `<${n}>`)
  const started = await h.startFork(root.head, names)
  const nameOf = new Map(started.map(({ id }, n) => [id, names[n]]))
  const noteStrays = (branch, text) =>
    strays.push(...(text.match(/<\d+>/g) ?? []).filter((name) => name !== nameOf.get(branch)))
  h.kernel.events.subscribe(undefined, (events) => {
    for (const event of events) noteStrays(event.branch, event.text ?? event.activity?.text ?? '')
  })
  const forks = await Promise.all(started.map(h.rest))

  const verdicts = forks.map((fork) => fork.result?.verdict)
  expect(new Set(verdicts)).toEqual(new Set(['done', 'failed']))
  expect(verdicts.filter((verdict) => verdict === 'done').length).toBeGreaterThan(150)
  for (const { id, head, result } of forks) {
    for (const step of h.kernel.history.path(head)) noteStrays(id, textOf(step.content().blocks))
    if (result.verdict === 'done')
      expect([result.summary, h.filesAt(id)]).toEqual([
        `${nameOf.get(id)} is done`,
        { 'who.txt': nameOf.get(id) },
      ])
  }
  expect(strays).toEqual([])
  // Idle connections close after a few seconds.
  await until(() => readdirSync('/dev/fd').length <= before.files + 5)
  expect(footprint().heap - before.heap).toBeLessThan(30_000_000)
}, 180_000)

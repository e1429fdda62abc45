import { expect, test } from 'vitest'
import { factsOf } from './catalog.ts'
import { costOf, fanOutCost, NO_USAGE, spendOf } from './cost.ts'

const opus = factsOf('claude-opus-5-6')
const MILLION_EACH = { input: 1e6, output: 1e6, cacheRead: 1e6, cacheWrite: 1e6 }

test('prices each kind of token, and writes by their lifetime', () => {
  expect(costOf(opus, MILLION_EACH, '5m')).toBeCloseTo(4 + 20 + 0.2 + 5)
  expect(costOf(opus, MILLION_EACH, '1h')).toBeCloseTo(4 + 20 + 0.2 + 8)
})

test('charges five times as much for a long Haiku prompt', () => {
  const haiku = factsOf('claude-haiku-5-5')
  expect(costOf(haiku, { ...NO_USAGE, input: 100_000 }, '5m')).toBeCloseTo(0.01)
  expect(costOf(haiku, { ...NO_USAGE, input: 100_000, cacheRead: 100_000 }, '5m')).toBeCloseTo(0.055)
})

test('an unknown price stays unknown until the user gives one', () => {
  expect(spendOf(factsOf('constructor'), MILLION_EACH, '5m')).toMatchObject({ costUsd: null, savedUsd: null })
  expect(costOf(factsOf('mine', { price: { input: 1, output: 2 } }), MILLION_EACH, '1h')).toBe(5)
})

test('counts the premium on writes against what the cache saved', () => {
  expect(spendOf(opus, { ...NO_USAGE, cacheRead: 1e6, cacheWrite: 1e6 }, '5m').savedUsd).toBeCloseTo(3.8 - 1)
})

test('ten forks of 100,000 cold tokens cost a seventh as much when one goes first', () => {
  const fanOut = { forks: 10, shared: 100_000, cached: 0, own: 200 }
  expect(fanOutCost(opus, fanOut, '5m')).toEqual({
    leaderFirst: expect.closeTo(0.69),
    allAtOnce: expect.closeTo(5.01),
    uncached: expect.closeTo(4.01),
  })
  expect(fanOutCost(opus, { ...fanOut, cached: 100_000 }, '5m')?.leaderFirst).toBeCloseTo(0.21)
})

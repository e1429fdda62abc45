import { removeTempFolders } from '@anabranch/testkit'
import { afterAll, expect, test } from 'vitest'
import { CACHE_STATES, measureFanOut, PLACES } from './fan-out.ts'

afterAll(removeTempFolders)

const cases = Object.keys(PLACES).flatMap((place) => CACHE_STATES.map((cache) => ({ place, cache })))

test.each(cases)(
  'ten forks from $place, with the cache $cache, cost at most 1.05 times the optimum',
  async (each) => {
    const { costUsd, optimumUsd } = await measureFanOut({ ...each, tokens: 50_000 })
    expect(costUsd / optimumUsd).toBeLessThanOrEqual(1.05)
  },
)

test('ten separate fork calls cost no more than one call for ten', async () => {
  const scenario = { place: 'an old step', cache: 'expired', tokens: 50_000, separateCalls: true } as const
  const { costUsd, optimumUsd } = await measureFanOut(scenario)
  expect(costUsd / optimumUsd).toBeLessThanOrEqual(1.05)
})

test('the same forks sent all at once cost more than no cache at all', async () => {
  const scenario = { place: 'the head', cache: 'expired', tokens: 50_000, allAtOnce: true } as const
  const { costUsd, uncachedUsd } = await measureFanOut(scenario)
  expect(costUsd / uncachedUsd).toBeCloseTo(1.25)
})

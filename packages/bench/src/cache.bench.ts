import { DEFAULT_MODEL, PRICES_AS_OF } from '@anabranch/models'
import { removeTempFolders } from '@anabranch/testkit'
import { measureFanOut, PLACES, type Scenario } from './cache/fan-out.ts'
import { formatRatio, printTable } from './harness/measure.ts'

const dollars = (amount: number) => `$${amount.toFixed(3)}`

const rows = [
  ['Forked from', 'Cache', 'Shared tokens', 'No cache', 'All at once', 'Anabranch', 'Optimum', 'Ratio'],
]
for (const place of Object.keys(PLACES) as Scenario['place'][]) {
  for (const cache of ['expired', 'warm'] as const) {
    const scenario = { place, cache, tokens: 100_000 }
    const { shared, uncachedUsd, costUsd, optimumUsd } = await measureFanOut(scenario)
    const atOnce = await measureFanOut({ ...scenario, allAtOnce: true })
    rows.push([
      place,
      cache === 'warm' ? 'warm' : 'cold',
      shared.toLocaleString('en-US'),
      ...[uncachedUsd, atOnce.costUsd, costUsd, optimumUsd].map(dollars),
      formatRatio(costUsd / optimumUsd),
    ])
  }
}
removeTempFolders()

console.log(
  `The input cost of ten forks' first requests, at the prices of ${DEFAULT_MODEL} on ${PRICES_AS_OF}.`,
)
console.log('The engine is real. The server is simulated: it applies the documented cache rules.\n')
printTable(rows)

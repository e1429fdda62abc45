import { removeTempFolders } from '@anabranch/testkit'
import { measureFanOut, measureFreshAgents, PLACES, type Scenario } from './cache/fan-out.ts'
import { formatRatio, printTable } from './harness/measure.ts'

const dollars = (amount: number) => `$${amount.toFixed(3)}`

const rows = [
  ['Forked from', 'Cache', 'Shared tokens', 'Fresh agents', 'All at once', 'Anabranch', 'Optimum', 'Ratio'],
]
for (const place of Object.keys(PLACES) as Scenario['place'][]) {
  const fresh = await measureFreshAgents({ place, cache: 'warm', tokens: 100_000 })
  for (const cache of ['expired', 'warm'] as const) {
    const scenario = { place, cache, tokens: 100_000 }
    const { shared, costUsd, optimumUsd } = await measureFanOut(scenario)
    const atOnce = await measureFanOut({ ...scenario, allAtOnce: true })
    rows.push([
      place,
      cache === 'warm' ? 'warm' : 'cold',
      shared.toLocaleString('en-US'),
      ...[fresh, atOnce.costUsd, costUsd, optimumUsd].map(dollars),
      formatRatio(costUsd / optimumUsd),
    ])
  }
}
removeTempFolders()

console.log("The input cost of ten forks' first requests, at Opus 5.6's list prices.")
console.log('The engine is real. The server is simulated: it applies the documented cache rules.\n')
printTable(rows)

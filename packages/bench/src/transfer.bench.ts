// Imports through the built server, beside only parsing the same lines.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createReadStream, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { formatBytes } from '@anabranch/core'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { serveBuilt } from './harness/built.ts'
import { formatMs, formatRatio, median, printTable, timed } from './harness/measure.ts'
import { writeLongLog } from './transfer/long-log.ts'

const ROUNDS = 3

async function parseLines(path: string) {
  const lines = createInterface({ input: createReadStream(path) })
  await once(lines.on('line', JSON.parse), 'close')
}

/** Linux keeps the peak. Elsewhere this is the size just after the import. */
function peakBytes(pid: number): number {
  const kilobytes =
    process.platform === 'linux'
      ? /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
      : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })
  return Number(kilobytes) * 1024
}

/** In a new server with an empty store, so the time includes starting the worker. */
async function importOnce(path: string) {
  const { child, client, stop } = await serveBuilt(tempFolder(), {
    HOME: tempFolder(),
    ANABRANCH_HOME: tempFolder(),
  })
  try {
    await client.call('GET /demo')
    let steps = 0
    let isDone = false
    let slowest = 0
    const importing = timed(async () => {
      const { added } = await client.call('POST /imports', { body: { paths: [path], project: null } })
      steps = added[0]?.steps ?? 0
    }).finally(() => {
      isDone = true
    })
    while (!isDone) {
      slowest = Math.max(slowest, await timed(() => client.call('GET /demo')))
      await setTimeout(50)
    }
    return { ms: await importing, steps, slowest, peak: peakBytes(child.pid ?? 0) }
  } finally {
    await stop()
  }
}

try {
  const rows = []
  const times = []
  for (const bytes of [10e6, 100e6]) {
    const path = join(tempFolder(), 'session.jsonl')
    writeLongLog(path, bytes)
    const rounds = []
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push({ parsing: await timed(() => parseLines(path)), ...(await importOnce(path)) })
    }
    const parsing = median(rounds.map((round) => round.parsing))
    const importing = median(rounds.map((round) => round.ms))
    times.push(importing)
    rows.push([
      formatBytes(bytes),
      rounds[0]?.steps ?? 0,
      formatMs(parsing),
      formatMs(importing),
      formatRatio(importing / parsing),
      formatBytes(Math.max(...rounds.map((round) => round.peak))),
      formatMs(median(rounds.map((round) => round.slowest))),
    ])
  }
  const head = [
    'Log',
    'Steps',
    'Parsing its lines',
    'Import',
    'Ratio',
    "Server's peak memory",
    'Slowest other request',
  ]
  printTable([head, ...rows])
  const [small = 0, large = 0] = times
  console.log(`Ten times the input took ${formatRatio(large / small)} as long. Medians of ${ROUNDS} rounds.`)
  console.log('The target at 100 MB is under 500 MB of memory.')
} finally {
  removeTempFolders()
}

// Recording, forking and opening one long conversation, beside the products that people would use instead.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { formatBytes } from '@anabranch/core'
import { bareTable } from '@anabranch/store/testing'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { formatMs, formatRatio, median, medianOf, printTable, timed } from './harness/measure.ts'
import { sourceSlices } from './harness/real-source.ts'
import { claudeSdk } from './peers/claude-sdk.ts'
import { type Contender, nth } from './peers/contender.ts'
import { engineTime } from './peers/engine-time.ts'
import { installPeers, PEERS } from './peers/install.ts'
import { langGraph } from './peers/langgraph.ts'
import { ours } from './peers/ours.ts'
import { pi } from './peers/pi.ts'

const STEPS = 1000
const STEP_BYTES = 2048
/** Steps to a call. LangGraph rebuilds its state for each, so short turns would be unfair to it. */
const TURN = 100
const ROUNDS = STEPS / TURN
/** In each round. */
const FORKS = 10
const OPENINGS = 3
const LENGTHS = [100, 1000, 10_000, 100_000]

const slices = sourceSlices(10_000, STEP_BYTES)
const spread = slices.filter((_, index) => index % (slices.length / STEPS) === 0)
const turnsOf = (texts: readonly string[]) =>
  Array.from({ length: texts.length / TURN }, (_, turn) => texts.slice(turn * TURN, (turn + 1) * TURN))

async function openWhole(contender: Contender): Promise<number> {
  const { ms, texts } = await contender.open()
  if (!isDeepStrictEqual(texts, spread)) throw new Error(`${contender.name} gave back other text.`)
  return ms
}

/** Contenders take turns, so that a machine's drift hits all alike. Gives each one's median. */
async function inRounds<T>(each: readonly T[], sample: (item: T, round: number) => Promise<number | null>) {
  const samples = each.map((): number[] => [])
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, item] of each.entries()) {
      const ms = await sample(item, round)
      if (ms !== null) nth(samples, index).push(ms)
    }
  }
  return samples.map(median)
}

async function besidePeers() {
  const product = await ours()
  const all = [product, await pi('in place'), await pi('to a new log'), await claudeSdk(), await langGraph()]
  const bare = bareTable(join(tempFolder(), 'bare.sqlite'))
  const floor = { record: (texts: readonly string[]) => timed(() => texts.forEach(bare.insert)) }
  const sizes = () => Promise.all(all.map((each) => each.bytes()))

  const turns = await inRounds([...all, floor], (each, round) => each.record(nth(turnsOf(spread), round)))
  const bytes = await sizes()
  const openings = await inRounds(all, (each) => medianOf(OPENINGS, () => openWhole(each)))
  const forks = await inRounds(all, (each) => medianOf(FORKS, () => each.fork(STEPS / 2)))
  const coldForks = await inRounds(all, (each) => medianOf(OPENINGS, () => each.forkCold(STEPS / 2)))
  const forkedBytes = await sizes()
  const time = await engineTime(product)
  for (const each of [...all, bare]) await each.close?.()

  const forksMade = (index: number) => ROUNDS * (OPENINGS + (Number.isNaN(forks[index]) ? 0 : FORKS))
  const rows = all.map(({ name }, index) => ({
    name,
    stepMs: nth(turns, index) / TURN,
    bytes: nth(bytes, index),
    openMs: nth(openings, index),
    forkMs: nth(forks, index),
    coldForkMs: nth(coldForks, index),
    forkBytes: (nth(forkedBytes, index) - nth(bytes, index)) / forksMade(index),
  }))
  const [own, peers] = [nth(rows, 0), rows.slice(1)]
  printTable([
    [
      `${STEPS} steps of 2 KB`,
      'Record a step',
      'On disk',
      'Open',
      'Fork, warm',
      'Fork, cold',
      'Bytes a fork',
    ],
    ...rows.map(({ name, stepMs, bytes, openMs, forkMs, coldForkMs, forkBytes }) => [
      name,
      formatMs(stepMs),
      formatBytes(bytes),
      formatMs(openMs),
      formatMs(forkMs),
      formatMs(coldForkMs),
      formatBytes(forkBytes),
    ]),
  ])
  const [ofPi, ofLangGraph] = [nth(peers, 0), nth(peers, -1)]
  const insertMs = nth(turns, -1) / TURN
  printTable([
    ['Measure', 'Result', 'Target'],
    ["LangGraph's step ÷ ours", formatRatio(ofLangGraph.stepMs / own.stepMs), 'over 1×'],
    [`Our step ÷ a bare insert of ${formatMs(insertMs)}`, formatRatio(own.stepMs / insertMs), '4× or less'],
    ["Our store ÷ pi's log", formatRatio(own.bytes / ofPi.bytes), 'under 1×'],
    ["Our opening ÷ pi's", formatRatio(own.openMs / ofPi.openMs), ''],
    [
      `A request's round of ${formatMs(time.turnMs)}, less ${formatMs(time.serialiseMs)} to serialise its ${formatBytes(time.bytes)}`,
      formatMs(time.turnMs - time.serialiseMs),
      '',
    ],
  ])
}

/** Past the distinct slices they repeat, numbered. */
async function asRunsGrow() {
  const runs = []
  for (const steps of LENGTHS) {
    const run = await ours()
    const texts = Array.from({ length: steps }, (_, index) =>
      steps > slices.length
        ? `${index} ${nth(slices, index % slices.length)}`
        : nth(slices, index * (slices.length / steps)),
    )
    for (const turn of turnsOf(texts)) await run.record(turn)
    const bytes = await run.bytes()
    await run.harness.restart()
    runs.push({ steps, run, bytes })
  }
  const forks = await inRounds(runs, ({ steps, run }, round) =>
    medianOf(FORKS, () => run.fork((steps * (round + 1)) / ROUNDS)),
  )
  printTable([
    ['Steps', 'Fork', 'Against the shortest', 'On disk', 'A step'],
    ...runs.map(({ steps, bytes }, index) => [
      steps.toLocaleString('en-US'),
      formatMs(nth(forks, index)),
      formatRatio(nth(forks, index) / nth(forks, 0)),
      formatBytes(bytes),
      formatBytes(bytes / steps),
    ]),
  ])
  for (const { run } of runs) await run.close?.()
}

installPeers()
console.log(
  `${Object.entries(PEERS)
    .map((peer) => peer.join(' '))
    .join(', ')}\n`,
)
try {
  await besidePeers()
  await asRunsGrow()
} finally {
  removeTempFolders()
}

import type { Step } from '@anabranch/core'
import { type Harness, startHarness } from '@anabranch/engine/testing'
import { costOf, DEFAULT_MODEL, factsOf, fanOutCost, NO_USAGE, promptTokens } from '@anabranch/models'
import { call, countTokens, gate, type ReceivedRequest, think } from '@anabranch/testkit'

const FORKS = 10
const BATCHES = 4
const READS_PER_BATCH = 3
const FACTS = factsOf(DEFAULT_MODEL)

/** Where to fork, in a run of a prompt, four batches of three reads, and an answer. */
export const PLACES = {
  'the head': (log: Step[]) => log.at(-1),
  'an old step': (log: Step[]) => log.filter(({ kind }) => kind === 'tool')[2 * READS_PER_BATCH - 1],
  'inside a tool batch': (log: Step[]) => log.filter(({ kind }) => kind === 'tool').at(-2),
}

/** With `expired`, the server has dropped its entries and the engine still believes in them. */
export const CACHE_STATES = ['warm', 'expired', 'expired, after a restart'] as const

export interface Scenario {
  place: keyof typeof PLACES
  cache: (typeof CACHE_STATES)[number]
  /** The rough size of the whole run. */
  tokens: number
  /** Ten fork calls, in place of one for ten. */
  separateCalls?: boolean
  /** Turns the scheduler's wait off, and answers nobody until all have asked. */
  allAtOnce?: boolean
}

/** Runs a ten-way fan-out through the engine. The dollars are input only, from the simulated server's own counts. */
export async function measureFanOut(scenario: Scenario) {
  const h = await start(scenario)
  try {
    const step = PLACES[scenario.place](h.log((await h.run('Read the project.')).id))
    if (!step) throw new Error(`The run has no step at ${scenario.place}.`)
    const parent = h.model.requests.splice(0).at(-1)
    if (scenario.cache !== 'warm') h.model.advanceClock(6 * 60_000)
    if (scenario.cache === 'expired, after a restart') await h.restart()

    const prompts = Array.from({ length: FORKS }, (_, index) => `Task ${index}: ${'do it. '.repeat(113)}`)
    const calls = scenario.separateCalls ? prompts.map((prompt) => [prompt]) : [prompts]
    await Promise.all(calls.map((each) => h.fork(step.id, each)))
    return tally(h, scenario.cache === 'warm' ? parent : undefined)
  } finally {
    await h.close()
  }
}

function start({ tokens, allAtOnce }: Scenario): Promise<Harness> {
  const names = Array.from({ length: BATCHES * READS_PER_BATCH }, (_, index) => `part-${index}.txt`)
  const lines = Math.round(tokens / names.length / 51)
  const everyone = gate()
  return startHarness({
    files: Object.fromEntries(names.map((name) => [name, `${name.padEnd(196, ' .')}\n`.repeat(lines)])),
    registry: { stallMs: () => (allAtOnce ? 0 : 60_000) },
    renewsEarlierEntries: false,
    respond({ prompt, replies }) {
      if (prompt.startsWith('Task')) {
        if (everyone.arrivals === FORKS - 1 || !allAtOnce) everyone.open()
        return [everyone, 'Done.']
      }
      const batch = names.slice(replies * READS_PER_BATCH, (replies + 1) * READS_PER_BATCH)
      return [
        think('On.'),
        batch.length > 0 ? batch.map((path) => call('read_file', { path })) : 'I have read it.',
      ]
    },
  })
}

function tally({ model }: Harness, warmedBy: ReceivedRequest | undefined) {
  const [first, second] = model.requests
  if (!first || !second || model.requests.length !== FORKS || model.rejections.length > 0) {
    throw new Error(
      `The fan-out went wrong: ${model.requests.length} requests, ${JSON.stringify(model.rejections)}`,
    )
  }
  const shared = commonTokens(first, second)
  // The best case: all that the parent ever sent of the prefix is still cached.
  const cached = warmedBy ? commonTokens(first, warmedBy) : 0
  const own = promptTokens(first.usage) - shared
  const sum = (cost: (request: ReceivedRequest) => number | null) =>
    model.requests.reduce((total, request) => total + (cost(request) ?? Number.NaN), 0)
  return {
    shared,
    costUsd: sum(({ usage }) => costOf(FACTS, { ...usage, output: 0 }, '5m')),
    uncachedUsd: sum(({ usage }) => costOf(FACTS, { ...NO_USAGE, input: promptTokens(usage) }, '5m')),
    optimumUsd: fanOutCost(FACTS, { forks: FORKS, shared, cached, own }, '5m')?.leaderFirst ?? Number.NaN,
  }
}

function commonTokens(a: ReceivedRequest, b: ReceivedRequest): number {
  const [left = [], right = []] = [a, b].map(({ blocks }) => blocks)
  const differs = left.findIndex((block, index) => JSON.stringify(block) !== JSON.stringify(right[index]))
  const content = differs < 0 ? left : left.slice(0, differs)
  return countTokens({ tools: a.body.tools, system: a.body.system, messages: [{ role: 'user', content }] })
}

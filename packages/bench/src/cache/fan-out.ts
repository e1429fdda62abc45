import type { Step } from '@anabranch/core'
import { type Harness, startHarness } from '@anabranch/engine/testing'
import { type BilledUsage, call, countTokens, gate, type ReceivedRequest, think } from '@anabranch/testkit'

const FORKS = 10
const BATCHES = 4
const READS_PER_BATCH = 3
const NAMES = Array.from({ length: BATCHES * READS_PER_BATCH }, (_, index) => `part-${index}.txt`)

/** Opus 5.6's list prices, in dollars a token. They and the sums below owe nothing to the product's own cost code. */
const PRICE = { input: 4e-6, cacheWrite: 5e-6, cacheRead: 0.2e-6 }
const MODEL = 'claude-opus-5-6'

const sum = (requests: ReceivedRequest[], value: (usage: BilledUsage) => number) =>
  requests.reduce((total, { usage }) => total + value(usage), 0)
const sent = ({ input, cacheWrite, cacheRead }: BilledUsage) => input + cacheWrite + cacheRead
const bill = ({ input, cacheWrite, cacheRead }: BilledUsage) =>
  input * PRICE.input + cacheWrite * PRICE.cacheWrite + cacheRead * PRICE.cacheRead

const tasks = (lead: string) =>
  Array.from({ length: FORKS }, (_, index) => `${lead} ${index}: ${'do it. '.repeat(113)}`)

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
    const step = PLACES[scenario.place](h.log((await h.run('Read the project.', { model: MODEL })).id))
    if (!step) throw new Error(`The run has no step at ${scenario.place}.`)
    const parent = h.model.requests.splice(0).at(-1)
    if (scenario.cache !== 'warm') h.model.advanceClock(6 * 60_000)
    if (scenario.cache === 'expired, after a restart') await h.restart()

    const prompts = tasks('Task')
    const calls = scenario.separateCalls ? prompts.map((prompt) => [prompt]) : [prompts]
    await Promise.all(calls.map((each) => h.fork(step.id, each)))
    return tally(h, scenario.cache === 'warm' ? parent : undefined)
  } finally {
    await h.close()
  }
}

/** The input cost of ten new agents, each of which reads in one reply the files that a fork would inherit. */
export async function measureFreshAgents(scenario: Scenario) {
  const h = await start(scenario)
  try {
    const log = h.log((await h.run('Read the project.', { model: MODEL })).id)
    const inherited = log.slice(0, log.indexOf(PLACES[scenario.place](log) as Step) + 1)
    const reads = inherited.filter(({ kind }) => kind === 'tool').length
    h.model.requests.length = 0
    h.model.respond = ({ replies }) =>
      replies > 0 ? 'Done.' : NAMES.slice(0, reads).map((path) => call('read_file', { path }))
    for (const prompt of tasks('Job')) await h.run(prompt, { model: MODEL })
    // Their best case: what is sent only once is not written to the cache.
    return sum(h.model.requests, (usage) =>
      bill({ ...usage, input: usage.input + usage.cacheWrite, cacheWrite: 0 }),
    )
  } finally {
    await h.close()
  }
}

function start({ tokens, allAtOnce }: Scenario): Promise<Harness> {
  const lines = Math.round(tokens / NAMES.length / 51)
  const everyone = gate()
  return startHarness({
    files: Object.fromEntries(NAMES.map((name) => [name, `${name.padEnd(196, ' .')}\n`.repeat(lines)])),
    registry: { stallMs: () => (allAtOnce ? 0 : 60_000) },
    renewsEarlierEntries: false,
    respond({ prompt, replies }) {
      if (prompt.startsWith('Task')) {
        if (everyone.arrivals === FORKS - 1 || !allAtOnce) everyone.open()
        return [everyone, 'Done.']
      }
      const batch = NAMES.slice(replies * READS_PER_BATCH, (replies + 1) * READS_PER_BATCH)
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
  const all = sum(model.requests, sent)
  // One fork writes what the cache lacks of the prefix, all else of it is read, and no fork's own words are written.
  const written = shared - cached
  const optimumUsd =
    written * PRICE.cacheWrite +
    (FORKS * shared - written) * PRICE.cacheRead +
    (all - FORKS * shared) * PRICE.input
  return { shared, costUsd: sum(model.requests, bill), uncachedUsd: all * PRICE.input, optimumUsd }
}

function commonTokens(a: ReceivedRequest, b: ReceivedRequest): number {
  const [left = [], right = []] = [a, b].map(({ blocks }) => blocks)
  const differs = left.findIndex((block, index) => JSON.stringify(block) !== JSON.stringify(right[index]))
  const content = differs < 0 ? left : left.slice(0, differs)
  return countTokens({ tools: a.body.tools, system: a.body.system, messages: [{ role: 'user', content }] })
}

import { createClient } from '@anabranch/client'
import { type Branch, counted, type Environment, formatUsd, isActive } from '@anabranch/core'
import type { Engine } from '@anabranch/engine'
import { DEFAULT_MODEL, type Protocol, promptTokens } from '@anabranch/models'
import { startServer } from '@anabranch/server'
import { tempFolder, until } from '@anabranch/testkit'
import { formatMs } from '../harness/measure.ts'

export interface JourneyOptions {
  environment: Environment
  provider: Protocol
  baseUrl: string
  /** By default Claude's default if the server has it, and else the first that it lists. */
  model?: string
  /** How many lines the first agent is given to read. */
  notes: number
}

const PATIENCE = { timeoutMs: 15 * 60_000 }
const OPTIONS = { budgetUsd: 1, maxSteps: 60 }
const COLOURS = ['red', 'green', 'blue', 'yellow', 'white']

const question = (crate: number) => `What colour is crate ${crate}? Answer in one short sentence.`
const WRITE = 'Call write_file to save the colour of crate 2 in colour.txt. Then say that you did.'

/** Through the HTTP API, as the explorer does it. Throws if any part fails; a wrong answer is not a failure. */
export async function runJourney({ environment, provider, baseUrl, model: wanted, notes }: JourneyOptions) {
  const server = await startServer({ home: tempFolder(), environment, port: 0 })
  if (!server) throw new Error('A new data folder was already taken.')
  try {
    const client = createClient(server)
    const { models } = await client.call('POST /models/list', { body: {} })
    const listed = models.filter((each) => each.provider === provider).map(({ id }) => id)
    const model = wanted ?? listed.find((id) => id === DEFAULT_MODEL) ?? listed[0]
    await client.call('POST /models/test', { body: { provider, baseUrl, model } })

    const firstTokens = watchFirstTokens(server.engine)
    const rows = [['Request', 'Prompt tokens', 'From cache', 'First token', 'Cost']]
    async function measured(name: string, start: () => Promise<Branch | Branch[]>): Promise<Branch> {
      const startedAt = performance.now()
      const [started] = [await start()].flat()
      if (!started) throw new Error(`${name} did not start.`)
      const params = { branch: started.id }
      const branch = await until(async () => {
        const latest = await client.call('GET /branches/:branch', { params })
        return !isActive(latest) && latest
      }, PATIENCE)
      if (branch.result?.verdict !== 'done') throw new Error(`${name} ended badly: ${branch.result?.summary}`)
      const log = await client.call('GET /branches/:branch/log', { params })
      const spend = log
        .slice(log.findLastIndex(({ kind }) => kind === 'prompt'))
        .find((step) => step.spend)?.spend
      if (!spend) throw new Error(`${name} recorded no spend.`)
      const firstAt = await until(() => firstTokens.get(branch.id), PATIENCE)
      firstTokens.delete(branch.id)
      const counts = [promptTokens(spend.usage), spend.usage.cacheRead].map((count) =>
        count.toLocaleString('en-US'),
      )
      rows.push([name, ...counts, formatMs(firstAt - startedAt), formatUsd(spend.costUsd)])
      return branch
    }

    // The time makes the notes new to a cache that an earlier run of this test filled.
    const lines = Array.from({ length: notes }, (_, index) => `Crate ${index + 1} is ${COLOURS[index % 5]}.`)
    const material = `Stock notes of ${new Date().toISOString()}:\n${lines.join('\n')}`
    const run = (prompt: string) => () =>
      client.call('POST /runs', { body: { prompt, project: null, provider, model, options: OPTIONS } })
    const base = await measured(
      'Set-up',
      run(`${material}\n\nAcknowledge these notes in one short sentence.`),
    )
    const fork = (prompt: string) => () =>
      client.call('POST /steps/:step/forks', {
        params: { step: base.head },
        body: { variants: [{ prompt }] },
      })
    const asker = await measured('Fork', fork(question(1)))
    const writer = await measured('Fork that is asked to write a file', fork(WRITE))

    const target = { branch: base.id }
    const sources = [asker.id, writer.id]
    const merge = await client.call('POST /branches/:branch/merges', { params: target, body: { sources } })
    if (merge.state !== 'landed') throw new Error(`The merge is ${merge.state}.`)
    const prompt = 'In one short sentence, what did the forks find?'
    await measured('After the merge', () =>
      client.call('POST /branches/:branch/send', { params: target, body: { prompt } }),
    )
    await measured('Fresh start, same question as the fork', run(`${question(1)}\n\n${material}`))

    const calls = writer.changes?.files ? '' : ' The model wrote no file, so no tool call is known to work.'
    return { model, rows, merged: `The merge landed, with ${counted(merge.files.length, 'file')}.${calls}` }
  } finally {
    await server.close()
  }
}

/** When each branch first showed text, or recorded a reply that had none. */
function watchFirstTokens(engine: Engine): Map<string, number> {
  const times = new Map<string, number>()
  engine.kernel.events.subscribe(undefined, (events) => {
    for (const event of events) {
      const streams = event.type === 'delta' || (event.type === 'activity' && event.activity?.text)
      const replied = event.type === 'step' && event.value.kind === 'reply'
      const branch = streams ? event.branch : replied ? event.value.branch : null
      if (branch && !times.has(branch)) times.set(branch, performance.now())
    }
  })
  return times
}

// Wide fan-outs from a script, and what forking and onboarding save in tokens. The model server is simulated.
import { formatBytes, formatUsd, type Run } from '@anabranch/core'
import { call, pause, removeTempFolders, say, scripted, seededRandom } from '@anabranch/testkit'
import { formatMs, formatRatio, printTable, timed } from './harness/measure.ts'
import { setStage } from './scripts/stage.ts'

const random = seededRandom(7)
const words = (characters: number) =>
  Array.from({ length: characters / 80 }, () =>
    Buffer.from(random.bytes(60)).toString('base64').slice(1),
  ).join('\n')

// Ten files of about 10,000 tokens each, by the simulated server's count of four characters to a token.
const files = Object.fromEntries(
  Array.from({ length: 10 }, (_, index) => [`part-${index}.txt`, words(38_000)]),
)
const readEverything = Object.keys(files).map((path) => call('read_file', { path }))
const BASE = "const base = await agent('Read everything.', { fork: true })"
const times = (count: number, thunk: string) =>
  `await parallel(Array.from({ length: ${count} }, (_, n) => () => ${thunk}))`

async function wideFanOut() {
  const respond = scripted({
    'Read everything': [readEverything, 'Read.'],
    Task: [say('Working ', pause(8000), 'done.')],
  })
  const stage = await setStage(files, { respond, keepBodies: false }, { ANABRANCH_MAX_REQUESTS: '200' })
  await stage.probe()
  let run: Run | undefined
  const elapsed = await timed(async () => {
    run = await stage.run(`${BASE}\n${times(1000, "base.fork('Task ' + n)")}`)
  })
  const { p99Ms, worstMs, peakBytes } = await stage.probe()
  await stage.close()
  printTable([
    ['1,000 forks of one base, each reply taking 8 s', 'Measured', 'Target'],
    ['Branches', run?.branches ?? 0, ''],
    ['Tokens read from cache, per fork', Math.round((run?.usage.cacheRead ?? 0) / 1000), ''],
    ['Most streams at once', stage.model.peakOpen, 200],
    ["Server's peak memory", formatBytes(peakBytes), 'under 1 GB'],
    ["Event loop's delay, p99", formatMs(p99Ms), 'under 100 ms'],
    ["Event loop's delay, worst", formatMs(worstMs), 'under 250 ms'],
    ['Whole script', formatMs(elapsed), ''],
  ])
}

/** Each way gets a server of its own, so that none finds another's cache. */
async function tokensOf(ways: Record<string, string>) {
  const [questions, answers] = [words(2000), words(8000)]
  const respond = scripted({
    'Read everything': [readEverything, 'Done.'],
    'Interview a colleague about some tasks': [
      (request) => `${request.prompt.match(/Task \d+: .*/g)}\n${questions}`,
    ],
    "Answer a newcomer's questions": [answers],
    'Your colleague answers': ['Ready.'],
    Task: ['Done.'],
  })
  const rows: (string | number)[][] = [
    ['Ten tasks', 'Requests', 'Input not from cache', 'From cache', 'Output', 'Cost', 'Against the first'],
  ]
  let first: number | undefined
  for (const [name, source] of Object.entries(ways)) {
    const stage = await setStage(files, { respond })
    const { usage, costUsd } = await stage.run(source)
    await stage.close()
    first ??= costUsd ?? Number.NaN
    const tokens = [usage.input + usage.cacheWrite, usage.cacheRead, usage.output].map((count) =>
      count.toLocaleString('en-US'),
    )
    rows.push([
      name,
      stage.model.requests.length,
      ...tokens,
      formatUsd(costUsd),
      formatRatio((costUsd ?? Number.NaN) / first),
    ])
  }
  printTable(rows)
}

await wideFanOut()
await tokensOf({
  'Read once and fork': `${BASE}\n${times(10, "base.fork('Task ' + n)")}`,
  'Onboard once': `${BASE}\nawait base.onboard(Array.from({ length: 10 }, (_, n) => 'Task ' + n))`,
  'Ten interviews': `${BASE}\n${times(10, "base.onboard(['Task ' + n])")}`,
})
removeTempFolders()

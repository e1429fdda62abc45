import { gzipSync } from 'node:zlib'
import { formatBytes } from '@anabranch/core'
import { forkStep, search, stopBranch } from '@anabranch/engine'
import { pause, say, tempFolder, until } from '@anabranch/testkit'
import type { Page } from '@playwright/test'
import { countRenders, timeToFirstNode, wheelFrames } from './explorer/probes.ts'
import { seedRun } from './explorer/seed.ts'
import { keyDelays } from './inspector/probes.ts'
import { formatMs, formatRatio, median, percentile, printTable, timed } from './measure.ts'
import { openStage } from './stage.ts'

const OPENINGS = 5
const ROUNDS = 3
const STREAMS = 32
const WORD_MS = 25

const home = tempFolder()
const small = seedRun(home, { branches: 4, steps: 26 })
const large = seedRun(home, { branches: 200, steps: 50 })
type Seeded = typeof small

const words = Array.from({ length: 2000 }, (_, index) => [
  `word${index}${index % 40 === 39 ? '.\n\n' : ' '}`,
  pause(WORD_MS),
]).flat()
const { engine, model, served, inPage, close } = await openStage(() => say(...words), home)

const linkTo = ({ run }: Seeded) => `${served}&run=${run}`

async function open(page: Page, seeded: Seeded, more = '') {
  await page.goto(linkTo(seeded) + more)
  await page.getByRole('form', { name: 'Composer' }).waitFor()
  // Folded, either run would be a handful of nodes.
  await page.keyboard.press(']')
  await page.waitForTimeout(300)
}

const ratioRow = (name: string, base: number, other: number) => [
  name,
  formatMs(base),
  formatMs(other),
  formatRatio(other / base),
]

async function openingRow() {
  const times: [number[], number[]] = [[], []]
  for (let round = 0; round < OPENINGS; round++) {
    times[0].push(await inPage((page) => timeToFirstNode(page, linkTo(small))))
    times[1].push(await inPage((page) => timeToFirstNode(page, linkTo(large))))
  }
  return ratioRow('Open, to the first drawn node', median(times[0]), median(times[1]))
}

/** How often to zoom out, for each level in turn: 100%, the last with cards, the first without, and far. */
const ZOOM_OUTS = [0, 1, 1, 5, 11]

async function frameTimes(page: Page, seeded: Seeded): Promise<[string, number][]> {
  await open(page, seeded)
  const typical = async (wheel: Parameters<typeof wheelFrames>[1]) => {
    const rounds = []
    for (let round = 0; round < ROUNDS; round++) rounds.push(await wheelFrames(page, wheel))
    return median(rounds)
  }
  const times: [string, number][] = []
  for (const presses of ZOOM_OUTS) {
    for (let press = 0; press < presses; press++) await page.getByRole('button', { name: 'Zoom out' }).click()
    const level = await page.getByTitle('Actual size').innerText()
    times.push([`Pan at ${level}, per frame`, await typical({ deltaX: 12, deltaY: 8 })])
  }
  await page.getByTitle('Actual size').click()
  times.push(['Zoom from 100% to 2% and back, per frame', await typical({ deltaY: 94, ctrlKey: true })])
  return times
}

async function frameRows() {
  const base = await inPage((page) => frameTimes(page, small))
  const other = await inPage((page) => frameTimes(page, large))
  return base.map(([name, ms], index) => ratioRow(name, ms, other[index]?.[1] ?? Number.NaN))
}

const typeAtRest = (page: Page) => open(page, small).then(() => keyDelays(page))

async function typeWhileStreaming(page: Page) {
  const takeRenders = await countRenders(page)
  const variants = Array.from({ length: STREAMS }, (_, index) => ({ prompt: `Stream ${index}` }))
  const forks = await forkStep(engine, large.steps[0]?.[0] ?? '', { variants })
  await until(() => model.requests.length === STREAMS)
  await open(page, large, `&branch=${forks[0]?.id}`)
  await page.locator('[data-stream]').nth(1).waitFor()
  await takeRenders()
  const delays = await keyDelays(page)
  const rendered = Object.keys(await takeRenders())
  await Promise.all(forks.map(({ id }) => stopBranch(engine, id)))
  const streaming = new Set<string>(forks.map(({ id }) => id))
  return {
    delays,
    idle: rendered.filter((id) => !streaming.has(id)).length,
    busy: rendered.filter((id) => streaming.has(id)).length,
  }
}

async function scriptBytes(page: Page, link: string, shown: string): Promise<string> {
  const bodies: Promise<Buffer>[] = []
  page.on('response', (response) => response.url().endsWith('.js') && bodies.push(response.body()))
  await page.goto(link)
  await page.locator(shown).first().waitFor()
  await page.waitForTimeout(1000)
  return formatBytes((await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0))
}

/** Scripts that are asked for once the graph is on the page are held back, and its nodes must still be drawn. */
async function graphBytes(page: Page): Promise<string> {
  await page.route('**/*.js', async (route) => {
    if ((await page.locator('#graph').count()) === 0) await route.continue()
  })
  return scriptBytes(page, linkTo(small), '[data-step]')
}

try {
  const find = (q: string) => search(engine, { q, run: large.run, limit: 30 })
  const indexing = await timed(() => until(async () => !(await find('approach')).indexing))
  printTable([
    ['The graph', '104 steps', '10,000 steps', 'Ratio'],
    await openingRow(),
    ...(await frameRows()),
  ])

  const atRest = await inPage(typeAtRest)
  const { delays, idle, busy } = await inPage(typeWhileStreaming)
  printTable([
    ['Key to frame in the composer', '104 steps at rest', `10,000 steps, ${STREAMS} streaming`, 'Ratio'],
    ratioRow('Median', median(atRest), median(delays)),
    ratioRow('95th percentile', percentile(atRest, 0.95), percentile(delays, 0.95)),
  ])
  printTable([
    ['Also', ''],
    ['Idle nodes that rendered meanwhile', idle],
    ['Streaming tips that did', busy],
    [
      'Gzipped JavaScript, start screen',
      await inPage((page) => scriptBytes(page, `${served}&new`, 'textarea')),
    ],
    ['Gzipped JavaScript, all that the graph needs', await inPage(graphBytes)],
    [
      'Gzipped JavaScript, a run with its inspector',
      await inPage((page) => scriptBytes(page, linkTo(small), 'textarea')),
    ],
    ['Indexing 10,104 steps', formatMs(indexing)],
    ['Searching them for a rare word', formatMs(await timed(() => find('value150x7')))],
    ['Searching them for a word in half of them', formatMs(await timed(() => find('approach')))],
  ])
} finally {
  await close()
}

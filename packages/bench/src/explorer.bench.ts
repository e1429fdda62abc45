import { formatBytes } from '@anabranch/core'
import { call, pause, say, tempFolder, until } from '@anabranch/testkit'
import type { Page } from '@playwright/test'
import {
  countRenders,
  gzippedScripts,
  timeToFirstNode,
  WHEEL_FRAMES,
  wheelFrames,
} from './explorer/probes.ts'
import { seedRun } from './explorer/seed.ts'
import { formatMs, formatRatio, median, percentile, printTable, timed } from './harness/measure.ts'
import { openStage } from './harness/stage.ts'
import { busyClock, keyDelays } from './inspector/probes.ts'

const OPENINGS = 5
const ROUNDS = 3
/** A zoom varies more than a pan, since it makes and drops every card. */
const ZOOM_ROUNDS = 7
const STREAMS = 32
const WORD_MS = 25

const home = tempFolder()
const small = seedRun(home, { branches: 4, steps: 26 })
const large = seedRun(home, { branches: 200, steps: 50 })
type Seeded = typeof small

/** Replies of two to six seconds, each ending in a call, so that steps are recorded all the while. */
let replies = 0
function respond() {
  const words = Array.from({ length: 80 + ((replies++ * 37) % 160) }, (_, index) => [
    `word${index}${index % 40 === 39 ? '.\n\n' : ' '}`,
    pause(WORD_MS),
  ])
  return [say(...words.flat()), call('glob', { pattern: '*' })]
}
const { engine, model, served, inPage, close } = await openStage(respond, home)

const linkTo = ({ run }: Seeded) => `${served}&run=${run}`

/** By default at the first step, where the lanes lie side by side. */
async function open(page: Page, seeded: Seeded, more = `&step=${seeded.steps[0]?.[0]}`) {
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

/** How often to zoom out, for each level in turn: 100%, the last with step cards, the first without, and two far ones. */
const ZOOM_OUTS = [0, 1, 1, 5, 11]

type Wheel = Parameters<typeof wheelFrames>[1]

async function gesture(page: Page, wheel: Wheel) {
  const busy = await busyClock(page)
  return { frameMs: await wheelFrames(page, wheel), busyMs: (await busy()) / WHEEL_FRAMES }
}

/**
 * The two pages take turns, so that a slow moment of the machine falls on both. A frame takes no less
 * than the screen's 16.7 ms, so the main thread's share tells how much room is left.
 */
async function gestureRows(name: string, base: Page, other: Page, wheel: Wheel, turns = ROUNDS) {
  const rounds: Record<'base' | 'other', Awaited<ReturnType<typeof gesture>>>[] = []
  for (let turn = 0; turn < turns; turn++)
    rounds.push({ base: await gesture(base, wheel), other: await gesture(other, wheel) })
  const row = (title: string, figure: 'frameMs' | 'busyMs') => {
    const typical = (side: 'base' | 'other') => median(rounds.map((round) => round[side][figure]))
    return ratioRow(title, typical('base'), typical('other'))
  }
  return [row(`${name}, per frame`, 'frameMs'), row('… main thread at work', 'busyMs')]
}

async function frameRows(base: Page, other: Page) {
  await open(base, small)
  await open(other, large)
  const rows = []
  for (const presses of ZOOM_OUTS) {
    for (const page of [base, other])
      for (let press = 0; press < presses; press++) await page.keyboard.press('-')
    const level = await base.getByTitle('Actual size').innerText()
    rows.push(...(await gestureRows(`Pan at ${level}`, base, other, { deltaX: 12, deltaY: 8 })))
  }
  for (const page of [base, other]) await page.getByTitle('Actual size').click()
  const zoom = { deltaY: 94, ctrlKey: true }
  return [...rows, ...(await gestureRows('Zoom from 100% to 2% and back', base, other, zoom, ZOOM_ROUNDS))]
}

async function typeRounds(page: Page): Promise<number[]> {
  const delays = []
  for (let round = 0; round < ROUNDS; round++) delays.push(...(await keyDelays(page)))
  return delays
}

const typeAtRest = (page: Page) => open(page, small).then(() => typeRounds(page))

/** Forks the large run, and opens it where the forks stream. */
async function openStreams(page: Page) {
  const requestsBefore = model.requests.length
  const variants = Array.from({ length: STREAMS }, (_, index) => ({ prompt: `Stream ${index}` }))
  const forks = await engine.kernel.control.forkStep(large.steps[0]?.[0] ?? '', { variants })
  await until(() => model.requests.length >= requestsBefore + STREAMS)
  await open(page, large, `&branch=${forks[STREAMS / 2]?.id}`)
  await page.locator('[data-stream]').nth(1).waitFor()
  return { forks, stop: () => Promise.all(forks.map(({ id }) => engine.kernel.control.stopBranch(id))) }
}

/** The same page pans over the same lanes, while they stream and once they are stopped. */
async function panWhileStreaming(page: Page) {
  async function pans() {
    const rounds = []
    for (let round = 0; round < ROUNDS; round++) rounds.push(await gesture(page, { deltaX: 12, deltaY: 2 }))
    return {
      frameMs: median(rounds.map((each) => each.frameMs)),
      busyMs: median(rounds.map((each) => each.busyMs)),
    }
  }
  const { stop } = await openStreams(page)
  const streaming = await pans()
  await stop()
  await page.locator('[data-state=running]').first().waitFor({ state: 'detached' })
  const atRest = await pans()
  return [
    ratioRow('Per frame', atRest.frameMs, streaming.frameMs),
    ratioRow('… main thread at work', atRest.busyMs, streaming.busyMs),
  ]
}

async function typeWhileStreaming(page: Page) {
  const takeRenders = await countRenders(page)
  const { forks, stop } = await openStreams(page)
  await takeRenders()
  const requestsBefore = model.requests.length
  const delays = await typeRounds(page)
  const rendered = Object.keys(await takeRenders())
  const turns = model.requests.length - requestsBefore
  await stop()
  const atRest = new Set<string>([...large.branches, ...large.steps.flat()])
  const streaming = new Set<string>(forks.map(({ id }) => id))
  return {
    delays,
    turns,
    idle: rendered.filter((id) => atRest.has(id)).length,
    busy: rendered.filter((id) => streaming.has(id)).length,
  }
}

const scriptBytes = (link: string) =>
  inPage(async (page) => {
    const loaded = gzippedScripts(page)
    await page.goto(link)
    await page.locator('textarea').first().waitFor()
    await page.waitForTimeout(1000)
    return formatBytes(await loaded())
  })

try {
  const find = (q: string) => engine.search.find({ q, run: large.run, limit: 30 })
  const indexing = await timed(() => until(async () => !(await find('approach')).indexing))
  printTable([
    ['The graph', '104 steps', '10,000 steps', 'Ratio'],
    await openingRow(),
    ...(await inPage((base) => inPage((other) => frameRows(base, other)))),
  ])

  const atRest = await inPage(typeAtRest)
  const { delays, turns, idle, busy } = await inPage(typeWhileStreaming)
  printTable([
    ['Key to frame in the composer', '104 steps at rest', `10,000 steps, ${STREAMS} streaming`, 'Ratio'],
    ratioRow('Median', median(atRest), median(delays)),
    ratioRow('95th percentile', percentile(atRest, 0.95), percentile(delays, 0.95)),
  ])
  printTable([
    ['Pan at 100%, 10,000 steps', 'At rest', `${STREAMS} streaming`, 'Ratio'],
    ...(await inPage(panWhileStreaming)),
  ])
  printTable([
    ['Also', ''],
    ['Replies and tool calls that were recorded meanwhile', 2 * turns],
    ['Idle nodes that rendered', idle],
    ['Streaming tips that did', busy],
    ['Gzipped JavaScript, start screen', await scriptBytes(`${served}&new`)],
    ['Gzipped JavaScript, a run with its inspector', await scriptBytes(linkTo(small))],
    ['Indexing 10,104 steps', formatMs(indexing)],
    ['Searching them for a rare word', formatMs(await timed(() => find('value150x7')))],
    ['Searching them for a word in half of them', formatMs(await timed(() => find('approach')))],
  ])
} finally {
  await close()
}

// The inspector in Chromium, on the production build: long content against short, in one run.

import type { BranchRecord } from '@anabranch/core'
import { pause, say, scripted } from '@anabranch/testkit'
import type { Page } from '@playwright/test'
import { formatMs, formatRatio, median, percentile, printTable } from './harness/measure.ts'
import { openStage } from './harness/stage.ts'
import { busyClock, keyDelays, longestTask, type Scrolled, scrollFrames } from './inspector/probes.ts'
import {
  code,
  paragraph,
  runOfDiff,
  runOfOutput,
  runOfReply,
  runOfSteps,
  runOfVersions,
  shortRun,
} from './inspector/runs.ts'

const ROUNDS = 3

const words = Array.from({ length: 200 }, (_, index) => paragraph(index))
  .join('')
  .split(/(?<= )/)
const stage = await openStage(
  scripted({ Stream: [say(...words.flatMap((word) => [word, pause(5)]))] }, () => 'Done.'),
)
const { engine } = stage

function inPage<T>(
  branch: BranchRecord,
  at: 'branch' | 'step',
  work: (page: Page) => Promise<T>,
): Promise<T> {
  return stage.inPage(async (page) => {
    await page.goto(`${stage.served}&run=${branch.run}&${at}=${at === 'step' ? branch.head : branch.id}`)
    await page.getByRole('region', { name: 'Transcript' }).getByRole('article').last().waitFor()
    await page.waitForTimeout(300)
    return work(page)
  })
}

async function showChanges(page: Page) {
  await page.getByRole('tab', { name: 'Changes' }).click()
  await page.getByRole('insertion').first().waitFor()
}

const scrollTranscript = (branch: BranchRecord) =>
  inPage(branch, 'branch', (page) => scrollFrames(page, 'Transcript'))

const scrollDiff = (branch: BranchRecord) =>
  inPage(branch, 'step', async (page) => {
    await showChanges(page)
    await page.locator('.hljs-keyword').first().waitFor()
    return scrollFrames(page, 'Changed files')
  })

async function scrollingRows(
  name: string,
  scroll: typeof scrollDiff,
  short: BranchRecord,
  long: BranchRecord,
) {
  const rounds: Record<'short' | 'long', Scrolled>[] = []
  for (let round = 0; round < ROUNDS; round++)
    rounds.push({ short: await scroll(short), long: await scroll(long) })
  const row = (title: string, figure: keyof Scrolled) => {
    const typical = (side: 'short' | 'long') => median(rounds.map((round) => round[side][figure]))
    const [base, other] = [typical('short'), typical('long')]
    return figure === 'blankPercent'
      ? [title, `${base.toFixed(0)}%`, `${other.toFixed(0)}%`, '']
      : [title, formatMs(base), formatMs(other), formatRatio(other / base)]
  }
  return [
    row(`${name}: time per frame`, 'frameMs'),
    row('… main thread at work', 'busyMs'),
    row('… frames with a gap', 'blankPercent'),
  ]
}

async function typeIn(page: Page) {
  const busy = await busyClock(page)
  const delays = await keyDelays(page)
  return {
    'Key to frame, median': median(delays),
    'Key to frame, 95th percentile': percentile(delays, 0.95),
    'Main thread at work, per key': (await busy()) / delays.length,
  }
}

async function typingRows() {
  const branch = await shortRun(engine)
  const atRest = await inPage(branch, 'branch', typeIn)
  const streaming = await inPage(branch, 'branch', async (page) => {
    await engine.kernel.control.sendToBranch(branch.id, { prompt: 'Stream' })
    await page.getByRole('region', { name: 'Transcript' }).getByText('Step 3 moves').waitFor()
    return typeIn(page)
  })
  await engine.kernel.control.stopBranch(branch.id)
  return (Object.keys(atRest) as (keyof typeof atRest)[]).map((name) => [
    name,
    formatMs(atRest[name]),
    formatMs(streaming[name]),
    formatRatio(streaming[name] / atRest[name]),
  ])
}

async function stallRow(name: string, branch: BranchRecord, show: (page: Page) => Promise<unknown>) {
  const longest = await inPage(branch, 'step', (page) => longestTask(page, () => show(page)))
  return [name, longest === 0 ? 'under 50 ms' : formatMs(longest)]
}

async function showOutput(page: Page) {
  await page.getByRole('button', { name: 'Whole output' }).click()
  await page.getByRole('region', { name: 'Output' }).waitFor()
}

const showTip = (branch: BranchRecord) => (page: Page) =>
  page.evaluate(`location.hash = 'run=${branch.run}&branch=${branch.id}'`)

try {
  printTable([
    ['Scrolling', 'Short', 'Long', 'Ratio'],
    ...(await scrollingRows(
      'Transcripts of 100 and 5,000 steps',
      scrollTranscript,
      await runOfSteps(engine, 100),
      await runOfSteps(engine, 5000),
    )),
    ...(await scrollingRows(
      'Diffs of 100 and 20,000 lines',
      scrollDiff,
      await runOfDiff(engine, 100),
      await runOfDiff(engine, 20_000),
    )),
  ])
  printTable([
    ['Typing in the composer', 'At rest', '200 words a second above it', 'Ratio'],
    ...(await typingRows()),
  ])
  const brackets = await runOfReply(engine, `${'[*a '.repeat(40)}\n\n`.repeat(310))
  printTable([
    ['Opening', 'Longest stall'],
    await stallRow('A 100-line diff', await runOfDiff(engine, 100), showChanges),
    await stallRow('A 20,000-line diff', await runOfDiff(engine, 20_000), showChanges),
    await stallRow(
      'A line of a million characters',
      await runOfVersions(engine, 'x'.repeat(1e6)),
      showChanges,
    ),
    await stallRow('10 MB of output', await runOfOutput(engine, code(200_000).slice(0, 1e7)), showOutput),
    await stallRow('50 kB of unclosed Markdown marks', brackets, showTip(brackets)),
  ])
} finally {
  await stage.close()
}

// The inspector in Chromium, on the production build: long content against short, in one run.
import { fileURLToPath } from 'node:url'
import { type BranchRecord, environmentFrom } from '@anabranch/core'
import { sendToBranch, stopBranch } from '@anabranch/engine'
import { startServer } from '@anabranch/server'
import { pause, removeTempFolders, say, scripted, startModelServer, tempFolder } from '@anabranch/testkit'
import { chromium, type Page } from '@playwright/test'
import { findBrowser } from '../../../e2e/support/browser.ts'
import { keyDelays, longestTask, scrollFrames } from './inspector/probes.ts'
import { code, paragraph, runOfDiff, runOfOutput, runOfReply, runOfSteps, runOfVersions, shortRun } from './inspector/runs.ts'
import { formatMs, formatRatio, median, percentile, printTable } from './measure.ts'

const ROUNDS = 3

const words = Array.from({ length: 200 }, (_, index) => paragraph(index)).join('').split(/(?<= )/)
const model = await startModelServer({
  respond: scripted({ Stream: [say(...words.flatMap((word) => [word, pause(5)]))] }, () => 'Done.'),
})
const server = await startServer({
  home: tempFolder(),
  environment: environmentFrom(model.env, null),
  runner: 'directory',
  port: 0,
  webRoot: fileURLToPath(new URL('../../../dist/web', import.meta.url)),
})
if (!server) throw new Error('A new data folder had an owner.')
const { engine, url, token } = server
const browser = await chromium.launch({ executablePath: findBrowser() })

async function inPage<T>(branch: BranchRecord, at: 'branch' | 'step', work: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await page.goto(`${new URL(url).origin}/#token=${token}&run=${branch.run}&${at}=${at === 'step' ? branch.head : branch.id}`)
  await page.getByRole('article').last().waitFor()
  await page.waitForTimeout(300)
  return work(page).finally(() => page.close())
}

async function showChanges(page: Page) {
  await page.getByRole('tab', { name: 'Changes' }).click()
  await page.getByRole('insertion').first().waitFor()
}

const scrollTranscript = (branch: BranchRecord) => inPage(branch, 'branch', (page) => scrollFrames(page, 'Transcript'))

const scrollDiff = (branch: BranchRecord) =>
  inPage(branch, 'step', async (page) => {
    await showChanges(page)
    await page.locator('.hljs-keyword').first().waitFor()
    return scrollFrames(page, 'Changed files')
  })

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length

async function scrollingRow(name: string, scroll: typeof scrollDiff, short: BranchRecord, long: BranchRecord) {
  const rounds = []
  for (let round = 0; round < ROUNDS; round++) rounds.push({ short: await scroll(short), long: await scroll(long) })
  const shortMs = median(rounds.map((round) => mean(round.short.frames)))
  const longMs = median(rounds.map((round) => mean(round.long.frames)))
  const frames = rounds.flatMap((round) => round.long.frames)
  const blank = rounds.reduce((sum, round) => sum + round.long.blank, 0)
  return [name, formatMs(shortMs), formatMs(longMs), formatRatio(longMs / shortMs), formatMs(percentile(frames, 0.95)), `${blank} of ${frames.length}`]
}

async function typingRows() {
  const branch = await shortRun(engine)
  const atRest = await inPage(branch, 'branch', keyDelays)
  const streaming = await inPage(branch, 'branch', async (page) => {
    await sendToBranch(engine, branch.id, { prompt: 'Stream' })
    await page.getByRole('region', { name: 'Transcript' }).getByText('Step 3 moves').waitFor()
    return keyDelays(page)
  })
  await stopBranch(engine, branch.id)
  return Object.entries({ Median: 0.5, '95th percentile': 0.95 }).map(([name, share]) => {
    const [rest, busy] = [percentile(atRest, share), percentile(streaming, share)]
    return [name, formatMs(rest), formatMs(busy), formatRatio(busy / rest)]
  })
}

async function stallRow(name: string, branch: BranchRecord, show: (page: Page) => Promise<unknown>) {
  const longest = await inPage(branch, 'step', (page) => longestTask(page, () => show(page)))
  return [name, longest === 0 ? 'under 50 ms' : formatMs(longest)]
}

async function showOutput(page: Page) {
  await page.getByRole('button', { name: 'Whole output' }).click()
  await page.getByRole('region', { name: 'Output' }).waitFor()
}

const showTip = (branch: BranchRecord) => (page: Page) => page.evaluate(`location.hash = 'run=${branch.run}&branch=${branch.id}'`)

try {
  printTable([
    ['Scrolling, per frame', 'Short', 'Long', 'Ratio', 'Long, 95th percentile', 'Long, blank frames'],
    await scrollingRow('Transcript: 100 and 5,000 steps', scrollTranscript, await runOfSteps(engine, 100), await runOfSteps(engine, 5000)),
    await scrollingRow('Diff: 100 and 20,000 lines', scrollDiff, await runOfDiff(engine, 100), await runOfDiff(engine, 20_000)),
  ])
  printTable([['Key to frame in the composer', 'At rest', 'Streaming above it', 'Ratio'], ...(await typingRows())])
  const brackets = await runOfReply(engine, `${'[*a '.repeat(490)}\n\n`.repeat(25))
  printTable([
    ['Opening', 'Longest stall'],
    await stallRow('A 100-line diff', await runOfDiff(engine, 100), showChanges),
    await stallRow('A 20,000-line diff', await runOfDiff(engine, 20_000), showChanges),
    await stallRow('A line of a million characters', await runOfVersions(engine, 'x'.repeat(1e6)), showChanges),
    await stallRow('10 MB of output', await runOfOutput(engine, code(200_000).slice(0, 1e7)), showOutput),
    await stallRow('50 kB of unclosed Markdown marks', brackets, showTip(brackets)),
  ])
} finally {
  await browser.close()
  await server.close()
  await model.close()
  removeTempFolders()
}

// Makes the README's recording from the built app and its scripted demo. Needs ffmpeg.
import { fileURLToPath } from 'node:url'
import { removeTempFolders } from '@anabranch/testkit'
import { chromium } from '@playwright/test'
import { expectState, stepNode, tip } from '../graph-page.ts'
import { startApp } from './app.ts'
import { findBrowser } from './browser.ts'
import { film } from './film.ts'

const inDocs = (name) => fileURLToPath(new URL(`../../docs/${name}`, import.meta.url))

const app = await startApp({ env: { ANTHROPIC_API_KEY: '', ANABRANCH_RUNNER: undefined } })
const browser = await chromium.launch({ executablePath: findBrowser() })
const page = await browser.newPage({ viewport: { width: 1460, height: 900 }, reducedMotion: 'reduce' })
const linger = (seconds) => page.waitForTimeout(seconds * 1000)
const button = (name, within = page) => within.getByRole('button', { name, exact: true })

async function glideTo(locator, { x = 0.5, y = 0.5 } = {}) {
  const box = await locator.boundingBox()
  await page.mouse.move(box.x + box.width * x, box.y + box.height * y, { steps: 14 })
}

async function press(locator) {
  await locator.scrollIntoViewIfNeeded()
  await glideTo(locator)
  await locator.click({ delay: 120 })
  await linger(0.4)
}

async function fork(variants) {
  const composer = page.getByRole('form', { name: 'Composer' })
  await press(page.locator('[data-step]').last())
  for (const { label } of variants) await press(button(label, composer))
  await press(composer.getByRole('button', { name: /^Fork \d branches/ }))
  for (const { label } of variants) await expectState(page, label, /done|failed/)
}

async function compare(labels) {
  for (const label of labels) await press(tip(page, label).getByRole('checkbox'))
  await press(button('Compare', page.getByRole('toolbar', { name: 'Marked branches' })))
  await linger(3)
  await press(button('Graph'))
  await page.keyboard.press('Escape')
}

async function merge(source, target) {
  await glideTo(tip(page, source), { y: 0.35 })
  await page.mouse.down()
  await glideTo(tip(page, target), { y: 0.35 })
  await page
    .getByRole('status', { name: 'Dry run' })
    .getByText(/cleanly/)
    .waitFor()
  await linger(1)
  await page.mouse.up()
  await linger(2)
  await press(button('Merge', page.getByRole('dialog')))
  await stepNode(page, `Merge ${source}`).waitFor()
}

try {
  const root = await app.rest(await app.client.call('POST /demo'))
  const variants = (await app.client.call('GET /demo')).forks.filter(({ label }) => label !== 'intl')
  await page.goto(app.urlOf(root.run))
  await expectState(page, 'overview', 'done')
  const save = await film(page)
  await linger(1)
  await fork(variants)
  await linger(1)
  await compare(variants.map(({ label }) => label))
  await merge('thousands', 'currencies')
  await linger(3)
  await save(inDocs('demo.gif'))
} finally {
  await browser.close()
  await app.close()
  removeTempFolders()
}

// Makes the README's recording, with the pinned Claude Code and ffmpeg. Run it as `test-agents.ts --demo`.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { agentVariables, removeTempFolders, tempFolder } from '@anabranch/testkit'
import { chromium } from '@playwright/test'
import { graphOf, lane, stepNode, tip } from '../graph-page.ts'
import { startApp } from './app.ts'
import { findBrowser } from './browser.ts'
import { demoScript, FORKS, files, PROMPTS } from './demo-session.ts'
import { film } from './film.ts'

const inClone = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))

const inShop = Object.entries(files).map(([path, text]) => [`shop/${path}`, text])
const project = join(tempFolder(Object.fromEntries(inShop)), 'shop')
const app = await startApp({
  project,
  respond: demoScript(project),
  env: (model) => ({ ...agentVariables(model, { project }), ANABRANCH_RUNNER: undefined }),
})
const browser = await chromium.launch({ executablePath: findBrowser() })
const page = await browser.newPage({ viewport: { width: 1470, height: 860 }, reducedMotion: 'reduce' })
page.setDefaultTimeout(60_000)
const button = (name, within = page) => within.getByRole('button', { name, exact: true })
const [fixed, , guarded] = FORKS

async function recordSession() {
  for (const [index, prompt] of PROMPTS.entries()) {
    const own = ['-p', prompt, ...(index > 0 ? ['-c'] : []), '--allowedTools', 'Bash', 'Edit']
    const args = [inClone('bin/anabranch.js'), 'record', 'claude-code', '--', ...own]
    const recording = promisify(execFile)(process.execPath, args, { cwd: project, env: app.variables })
    recording.child.stdin.end()
    await recording
  }
  const [{ id }] = await app.client.call('GET /runs')
  const body = { title: 'Round money in one place', options: { check: 'npm test' } }
  await app.client.call('PATCH /runs/:run', { params: { run: id }, body })
  return id
}

async function glideTo(locator, { x = 0.5, y = 0.5, steps = 6 } = {}) {
  const box = await locator.boundingBox()
  await page.mouse.move(box.x + box.width * x, box.y + box.height * y, { steps })
}

async function press(locator) {
  await glideTo(locator)
  await locator.click({ delay: 120 })
}

async function skim() {
  const outline = page.getByRole('slider', { name: /^Outline of/ })
  await glideTo(outline, { y: 0.03 })
  await page.mouse.down()
  await glideTo(outline, { y: 0.97, steps: 9 })
  await page.mouse.up()
}

async function instruct() {
  const composer = page.getByRole('form', { name: 'Composer' })
  for (const [index, prompt] of FORKS.entries()) {
    if (index > 0) await button('Add a variant', composer).click()
    await composer.getByRole('textbox', { name: `Variant ${index + 1}` }).pressSequentially(prompt)
  }
  await glideTo(composer.getByRole('button', { name: /^Fork 3 branches/ }))
}

async function watchForks() {
  await page.getByRole('button', { name: /^Fork 3 branches/ }).click()
  // A long lane starts wide, which would push the third fork off the screen.
  await page.getByRole('button', { name: /^Widen Taxes/ }).click()
  for (const label of FORKS)
    await tip(page, label).and(page.locator('[data-state=done], [data-state=failed]')).waitFor()
}

async function compare() {
  for (const label of FORKS) await press(tip(page, label).getByRole('checkbox'))
  await press(button('Compare', page.getByRole('toolbar', { name: 'Marked branches' })))
  await page.getByText('Merges with').waitFor()
}

async function drag() {
  await press(button('Graph'))
  await page.keyboard.press('Escape')
  await glideTo(tip(page, guarded), { y: 0.35 })
  await page.mouse.down()
  const [column, card] = [await lane(page, fixed).boundingBox(), await tip(page, fixed).boundingBox()]
  await page.mouse.move(column.x + column.width / 2, card.y + 40, { steps: 10 })
  await page
    .getByRole('status', { name: 'Dry run' })
    .getByText(/cleanly/)
    .waitFor()
}

async function review() {
  await page.mouse.up()
  await page.getByRole('dialog').getByText('passes on the merged files').first().waitFor()
}

async function land() {
  await press(button('Merge', page.getByRole('dialog')))
  await stepNode(page, `Merge ${guarded}`).waitFor()
}

try {
  await page.goto(app.urlOf(await recordSession()))
  const forkPoint = graphOf(page).locator('[data-step]').filter({ hasText: 'last passing' })
  await forkPoint.waitFor()
  const { scene, save } = await film(page)
  await scene(() => page.mouse.move(600, 400), { seconds: 0.3, hold: 1.5 })
  await scene(skim, { seconds: 3, hold: 0.6 })
  await scene(() => press(forkPoint), { seconds: 1, hold: 0.8 })
  await scene(instruct, { seconds: 3, hold: 0.8 })
  await scene(watchForks, { seconds: 6, hold: 1.5 })
  await scene(compare, { seconds: 2, hold: 3 })
  await scene(drag, { seconds: 2.5, hold: 1 })
  await scene(review, { seconds: 1.5, hold: 3 })
  await scene(land, { seconds: 1.2, hold: 3 })
  await save(inClone('docs/demo.gif'))
} finally {
  await browser.close()
  await app.close()
  removeTempFolders()
}

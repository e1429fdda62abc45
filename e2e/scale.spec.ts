import { gate, say, tempFolder } from '@anabranch/testkit'
import { countRenders, gzippedScripts } from '../packages/bench/src/explorer/probes.ts'
import { seedRun } from '../packages/bench/src/explorer/seed.ts'
import { graphOf, stepNode, tip } from './graph-page.ts'
import { expect, test } from './support/test.ts'

test('a chain of 20,000 steps loads, lays out, is searched and is exported', async ({ page, serve }) => {
  const home = tempFolder()
  const { run } = seedRun(home, { branches: 1, steps: 20_000 })
  const app = await serve({ home })
  await page.goto(app.urlOf(run))
  await expect(page.getByRole('button', { name: /19,998 steps/ })).toBeVisible()

  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('combobox').fill('value0x9998')
  await page.getByRole('option', { name: /part0x9998/ }).click({ timeout: 100_000 })
  await expect(stepNode(page, 'part0x9998')).toBeInViewport()
  expect(await graphOf(page).locator('[data-step]').count()).toBeLessThan(30)

  const [{ id }] = await app.client.call('GET /runs/:run/branches', { params: { run } })
  const exported = await app.client.call('POST /branches/:branch/export', {
    params: { branch: id },
    body: { format: 'markdown' },
  })
  expect(await exported.text()).toContain('Turn 9999 of approach 0.')
})

test('while 8 branches stream in a run of 2,000 steps, no idle node renders', async ({ page, serve }) => {
  const home = tempFolder()
  const { run, steps } = seedRun(home, { branches: 4, steps: 500 })
  const gates = [gate(), gate(), gate()]
  const app = await serve({ home, respond: () => say('one', gates[0], ' two', gates[1], ' three', gates[2]) })
  const labels = Array.from({ length: 8 }, (_, index) => `talker ${index}`)
  const forks = await app.startFork(
    steps[0][0],
    labels.map((label) => ({ label, prompt: label })),
  )
  const takeRenders = await countRenders(page)
  await page.setViewportSize({ width: 3600, height: 700 })
  await page.goto(`${app.urlOf(run)}&step=${steps[0][0]}`)
  const expectWords = (words) => expect(page.locator('[data-stream]')).toHaveText(labels.map(() => words))
  await expectWords('one')
  await page.keyboard.press(']')
  await expect(stepNode(page, 'part3x2.ts')).toBeVisible()
  // React Flow measures the nodes that have just appeared, in the next frame.
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))')
  expect(Object.keys(await takeRenders()).length).toBeGreaterThan(50)

  gates[0].open()
  await expectWords('one two')
  gates[1].open()
  await expectWords('one two three')
  expect(Object.keys(await takeRenders()).sort()).toEqual(forks.map(({ id }) => id).sort())

  gates[2].open()
  for (const label of labels) await expect(tip(page, label)).toHaveAttribute('data-state', 'done')
  const rendered = await takeRenders()
  expect(steps.flat().filter((id) => id in rendered)).toEqual([])
})

test('a run opens with its graph, transcript and composer on under 300 kB of gzipped script', async ({
  page,
  serve,
}) => {
  const app = await serve({ respond: () => 'An answer in **Markdown**.' })
  const root = await app.run('root', { label: 'root' })
  const loaded = gzippedScripts(page)
  await page.goto(app.urlOf(root.run))
  await expect(tip(page, 'root')).toBeVisible()
  await expect(page.getByRole('region', { name: 'Transcript' }).getByRole('strong')).toHaveText('Markdown')
  await expect(page.getByRole('form', { name: 'Composer' })).toBeVisible()
  expect(await loaded()).toBeLessThan(300_000)
})

import { call, gate, say, scripted } from '@anabranch/testkit'
import { expectState, graphOf, lane, stepNode, tip } from './graph-page.ts'
import { longRunOptions, recordLongRun, TOTALS } from './long-run.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const nodeOf = (page, step) => graphOf(page).locator(`[data-step="${step.id}"]`)
const selected = (page) => graphOf(page).locator('[aria-current=step]')
const composerOf = (page) => page.getByRole('form', { name: 'Composer' })

test('a long run: from the outline to a failure, a comment on its cause, and a fork before it', async ({
  page,
  serve,
}) => {
  test.slow()
  const app = await serve(longRunOptions)
  const { root, steps, lastPassing, breaking, growTo } = await recordLongRun(app)
  expect(steps.length).toBeGreaterThan(300)
  await page.setViewportSize({ width: 1440, height: 900 })
  await page.goto(app.urlOf(root.run))
  await expect(tip(page, 'refund rounding')).toBeInViewport({ ratio: 1 })
  await expect(nodeOf(page, lastPassing)).toContainText(/212 passed\s*last passing/)
  await expect(
    page.getByRole('button', { name: /^Edited totals.ts 6 times; tests failed 6 times/ }),
  ).toBeVisible()
  await expectAccessible(page)

  await test.step('a drag along the outline moves the graph and the inspector', async () => {
    const outline = page.getByRole('slider', { name: 'Outline of refund rounding' })
    const [prompts, failures] = await Promise.all(
      ['prompt', 'failed'].map((kind) => outline.locator(`[data-marks=${kind}]`).boundingBox()),
    )
    await page.mouse.move(prompts.x + 5, prompts.y + 1)
    await page.mouse.down()
    await expect(selected(page)).toContainText('without changing the invoice format')
    await expect(graphOf(page).getByText('before the first edit')).toBeVisible()
    await page.mouse.move(failures.x + 5, failures.y + 1, { steps: 4 })
    await expect(page.getByRole('heading', { name: 'sh scripts/test.sh billing' })).toBeVisible()
    await page.mouse.up()
    await expect(selected(page)).toContainText('4 failed')
    await page.keyboard.press('ArrowUp')
    await expect(nodeOf(page, breaking)).toHaveAttribute('aria-current', 'step')
  })

  await test.step('filters, folds and widths change around the selected step', async () => {
    const top = async () => Math.round((await nodeOf(page, breaking).boundingBox()).y)
    await page.keyboard.press(']')
    const place = await top()
    await expect(graphOf(page).locator('[data-fold]')).toHaveCount(0)
    await button(page, 'edits').click()
    await expect(stepNode(page, 'test.sh')).toHaveCount(0)
    expect(await top()).toBe(place)

    await button(page, 'failures').click()
    await expect(page.getByText('7 steps failed')).toBeVisible()
    await button(page, 'one file…').click()
    await expect(page.getByRole('option').first()).toBeVisible()
    await expectAccessible(page)
    await page.getByRole('option', { name: TOTALS }).click()
    await expect(nodeOf(page, breaking)).toBeInViewport()
    await expect(graphOf(page).locator('[data-kind=tool]').filter({ hasNotText: TOTALS })).toHaveCount(0)
    await button(page, 'Show all').click()

    await growTo(3)
    await expect(lane(page, 'integer cents')).toBeInViewport({ ratio: 1 })
    const before = await top()
    await button(page, 'Widen integer cents').click()
    await expect.poll(async () => (await lane(page, 'refund rounding').boundingBox()).width).toBe(220)
    expect(await top()).toBe(before)
    await expect(nodeOf(page, breaking).getByText('totals.ts', { exact: true })).toBeInViewport({ ratio: 1 })
  })

  await test.step('the comment goes to a fork that lacks the edit', async () => {
    await page.getByRole('tab', { name: 'Changes' }).click()
    await page.getByText('groupByRate').hover()
    await button(page, 'Comment on line 4').click()
    await page.getByRole('textbox', { name: 'Your comment on line 4' }).fill('Keep one row for each line.')
    await nodeOf(page, breaking).hover()
    await button(page, 'Fork before').click()
    await expect(composerOf(page).getByRole('heading')).toHaveText('Fork before this step')
    await page.emulateMedia({ colorScheme: 'dark' })
    await expectAccessible(page)
    await composerOf(page)
      .getByRole('button', { name: /^Fork 1 branch/ })
      .click()
    await expect(
      graphOf(page).getByRole('article').filter({ hasText: 'I will keep one row' }),
    ).toBeInViewport()
    const fork = (await app.client.call('GET /runs/:run/branches', { params: { run: root.run } })).at(-1)
    expect(fork.forkedFrom).toBe(lastPassing.id)
    expect(fork.instruction).toContain('Keep one row for each line.')
  })
})

test('the camera holds on to a step when the run is folded, tidied or opened again', async ({
  page,
  serve,
}) => {
  const hold = gate()
  const calls = Array.from({ length: 44 }, (_, index) => call('glob', { pattern: `${index}*` }))
  const app = await serve({ respond: scripted({ go: [[say('Looking.', hold), calls], 'Found.'] }) })
  const root = await app.startRun('go', { label: 'root' })
  await page.goto(app.urlOf(root.run))
  await expectState(page, 'root', 'running')
  hold.open()
  await expect(tip(page, 'root')).toContainText('Found.')

  await button(page, 'New run').click()
  await page.getByRole('region', { name: 'Recent runs' }).getByRole('button').click()
  await expect(tip(page, 'root')).toBeInViewport()
  const fold = graphOf(page).locator('[data-fold]')

  for (const key of ['t', '[']) {
    const place = await fold.boundingBox()
    await fold.click()
    expect((await stepNode(page, 'Looking.').boundingBox()).y).toBeCloseTo(place.y, 0)
    await page.mouse.wheel(0, 900)
    await expect(stepNode(page, 'glob 30*')).toBeInViewport()
    await page.keyboard.press(key)
    await expect(fold).toBeInViewport()
  }
})

test('the start screen lists what needs the user and what is at work, across runs', async ({
  page,
  serve,
}) => {
  const hold = gate()
  const ask = (summary) => call('finish', { verdict: 'blocked', summary })
  const app = await serve({
    respond: scripted({ slow: [[say('Hm.', hold), ask('Which port?')]], unsure: [ask('May I?')] }),
  })
  await app.run('unsure', { label: 'unsure' })
  await app.startRun('slow', { label: 'slow' })
  await page.goto(`${app.urlOf('')}&new`)
  const rows = (name) => page.getByRole('region', { name }).getByRole('button')
  await expect(rows('Needs you')).toHaveText([/unsure.*May I\?/])
  await expect(rows('At work')).toHaveText([/slow.*Running/])
  await expectAccessible(page)

  hold.open()
  await expect(rows('At work')).toHaveCount(0)
  await rows('Needs you').filter({ hasText: 'Which port?' }).click()
  await expectState(page, 'slow', 'blocked')
})

/** Controls that lie partly outside the window, and in nothing that scrolls or pans to them. */
const offScreen = (page) =>
  page.locator('button, input, textarea, [role=dialog], [role=menu]').evaluateAll((controls) =>
    controls.flatMap((control) => {
      const { left, right } = control.getBoundingClientRect()
      if (left >= 0 && right <= document.documentElement.clientWidth + 0.5) return []
      if (control.closest('#graph, [inert]') || !control.checkVisibility({ visibilityProperty: true }))
        return []
      for (let box = control.parentElement; box; box = box.parentElement)
        if (box.tagName !== 'MAIN' && getComputedStyle(box).overflowX === 'auto') return []
      return control.getAttribute('aria-label') ?? control.textContent
    }),
  )

test('in a narrow window the graph and the inspector take turns, and nothing runs off the screen', async ({
  page,
  serve,
}) => {
  const write = call('write_file', { path: 'packages/billing/src/invoice/totals.ts', content: 'one\n' })
  const app = await serve({ respond: scripted({ go: [write, 'Done.'] }, 'Also done.') })
  const root = await app.run('go, and take as long as it needs to take', { label: 'root' })
  await app.fork(root.head, ['left', 'right'])
  await page.setViewportSize({ width: 375, height: 700 })
  await page.goto(app.urlOf(root.run))
  async function expectFits() {
    expect(await offScreen(page)).toEqual([])
    await expectAccessible(page)
  }

  await expect(tip(page, 'root')).toBeInViewport({ ratio: 1 })
  await expect(composerOf(page)).toBeHidden()
  await expectFits()
  await stepNode(page, 'totals.ts').click()
  await expect(composerOf(page)).toBeVisible()
  await expectFits()

  await page.getByRole('radio', { name: 'Graph' }).click()
  await page.keyboard.press('f')
  await expect(composerOf(page).getByRole('textbox').first()).toBeFocused()
  await page.keyboard.press('Escape')
  await page.keyboard.press('c')
  await expect(page.getByRole('heading', { name: /Compare \d/ })).toBeVisible()
  await expectFits()

  await page.getByRole('button', { name: /^Runs/ }).click()
  await expect(page.getByRole('option', { name: 'New run' })).toBeVisible()
  expect(await offScreen(page)).toEqual([])
  await page.getByRole('option', { name: 'New run' }).click()
  await expect(page.getByRole('region', { name: 'Recent runs' })).toBeVisible()
  await expectFits()
})

import { call, gate, say, scripted } from '@anabranch/testkit'
import { dragOver, expectState, stepNode, tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const price = (rate, label = 'Total') =>
  `export function price(amount) {\n  const rate = ${rate}\n  return amount * rate\n}\n\n// Shown on the receipt.\n\nexport const label = '${label}'\n`

const write = (path, content) => call('write_file', { path, content })

/** A root, and two forks that disagree on one line of price.js. */
async function openRun(serve, page, { check, edits = {}, files = {} } = {}) {
  const respond = scripted({
    'Read the shop': ['It has one price function.'],
    'Add the tax': [[write('price.js', price(1.2)), ...(edits.tax ?? [])], 'Tax is 20 percent.'],
    'Give a discount': [
      [write('price.js', price(0.9, 'You pay')), ...(edits.discount ?? [])],
      'The discount is 10 percent.',
    ],
    'Settle the merge conflicts': [write('price.js', price('1.2 * 0.9', 'You pay')), 'Both rates apply.'],
  })
  const app = await serve({ files: { 'price.js': price(1), ...files }, respond })
  const root = await app.run('Read the shop', { label: 'overview' })
  const [tax, discount] = await app.fork(root.id, [
    { label: 'tax', prompt: 'Add the tax' },
    { label: 'discount', prompt: 'Give a discount' },
  ])
  if (check)
    await app.client.call('PATCH /runs/:run', { params: { run: root.run }, body: { options: { check } } })
  await page.goto(app.urlOf(root.run))
  await expectState(page, 'discount', 'done')
  const fileOf = async ({ id }, path = 'price.js') =>
    (await app.client.call('GET /steps/:step/file', { params: { step: id }, query: { path } })).text
  return { app, root, tax, discount, fileOf }
}

const dialog = (page) => page.getByRole('dialog')
const button = (page, name) => dialog(page).getByRole('button', { name })
const latestAction = (page) => page.getByRole('status', { name: 'Latest action' })

test('a dragged conflict is resolved, passes the check, and is undone and redone', async ({
  serve,
  page,
}) => {
  const { app, tax, fileOf } = await openRun(serve, page, { check: "grep -q '1.2 \\* 0.9' price.js" })
  const dryRun = page.getByRole('status', { name: 'Dry run' })
  await dragOver(page, 'discount', 'overview')
  await expect(dryRun).toContainText('1 file merges cleanly')
  await page.keyboard.press('Escape')
  await page.mouse.up()
  await dragOver(page, 'discount', 'tax')
  await expect(dryRun).toContainText('1 conflict')
  await page.mouse.up()

  await expect(button(page, 'Resolve price.js')).toBeVisible()
  await button(page, 'Resolve price.js').click()
  const hunk = dialog(page).getByRole('region', { name: 'Hunk 1 of 1' })
  await expect(hunk).toContainText(
    /tax\s*Add the tax[\s\S]*rate = 1.2[\s\S]*Base[\s\S]*Give a discount[\s\S]*rate = 0.9/,
  )
  await button(page, 'Take both').click()
  await expect(hunk.getByRole('textbox')).toHaveValue('  const rate = 1.2\n  const rate = 0.9')
  await hunk.getByRole('textbox').fill('<<<<<<< tax\n  const rate = 1.2')
  await button(page, 'Mark resolved').click()
  await expect(dialog(page).getByRole('alert')).toContainText('conflict marker on line 2')
  await hunk.getByRole('textbox').fill('  const rate = 1.2 * 0.9')
  await button(page, 'Mark resolved').click()

  const told = dialog(page).getByRole('textbox', { name: 'What tax will be told' })
  await expect(told).toHaveValue(/The discount is 10 percent/)
  await told.fill('The discount applies after tax.')
  expect(await fileOf(tax)).toBe(price(1.2))
  await button(page, /^Merge/).click()

  await expect(page.getByText('Your folder has not changed yet')).toBeVisible()
  const merged = stepNode(page, 'Merge discount')
  await expect(merged.getByRole('img', { name: 'Check passed' })).toBeVisible()
  expect(await fileOf(tax)).toBe(price('1.2 * 0.9', 'You pay'))
  const { blocks } = await app.client.call('GET /steps/:step/content', { params: { step: tax.id } })
  await expect(page.getByRole('button', { name: 'Whole output' })).toBeVisible()
  expect(blocks[0].text).toContain('The discount applies after tax.')

  await page.getByRole('button', { name: 'Undo', exact: true }).click()
  await expect(latestAction(page)).toHaveText('Undone: Merged discount into tax')
  await expect(merged).toHaveCount(0)
  expect(await fileOf(tax)).toBe(price(1.2))
  await page.getByRole('button', { name: 'Redo' }).click()
  await expect(merged.getByRole('img', { name: 'Check passed' })).toBeVisible()
  expect(await fileOf(tax)).toBe(price('1.2 * 0.9', 'You pay'))
})

test('a merge is aimed, resolved, landed and undone by keyboard alone', async ({ serve, page }) => {
  const { tax, discount, root, app, fileOf } = await openRun(serve, page)
  async function tabTo(locator) {
    await expect(locator).toBeVisible()
    for (let presses = 0; presses < 30; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) break
      await page.keyboard.press('Tab')
    }
    await expect(locator).toBeFocused()
  }
  await page.goto(`${app.urlOf(root.run)}&branch=${discount.id}`)
  await expectState(page, 'discount', 'done')
  await page.keyboard.press('m')
  await expect(dialog(page)).toHaveAccessibleName('Merge discount into overview')
  await expect(dialog(page).getByRole('region', { name: 'Changes to price.js' })).toBeVisible()
  await expectAccessible(page)
  const into = dialog(page).getByRole('combobox', { name: 'Into' })
  await tabTo(into)
  await page.keyboard.press('ArrowDown')
  await expect(dialog(page)).toHaveAccessibleName('Merge discount into tax')
  await expect(into).toBeFocused()
  await expectAccessible(page)

  await page.keyboard.press('ControlOrMeta+Enter')
  await tabTo(button(page, 'Take discount'))
  await page.keyboard.press('Enter')
  await expectAccessible(page)
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(dialog(page)).toContainText('No conflict left')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(latestAction(page)).toHaveText('Merged discount into tax')
  expect(await fileOf(tax)).toBe(price(0.9, 'You pay'))
  expect(await app.client.call('GET /runs/:run/merges', { params: { run: root.run } })).toEqual([])

  await page.keyboard.press('ControlOrMeta+z')
  await expect(latestAction(page)).toHaveText('Undone: Merged discount into tax')
  await page.keyboard.press('ControlOrMeta+Shift+z')
  await expect(latestAction(page)).toHaveText('Merged discount into tax')
})

test("a merge of several waits through a reload, and takes an agent's proposal and a whole file", async ({
  serve,
  page,
}) => {
  const bash = (command) => call('bash', { command })
  const { root, fileOf } = await openRun(serve, page, {
    files: { 'old.txt': 'Prices of last year.\n' },
    edits: { tax: [bash('rm old.txt')], discount: [write('old.txt', 'Prices before the discount.\n')] },
  })
  for (const label of ['tax', 'discount']) await tip(page, label).getByRole('checkbox').check()
  await dragOver(page, 'tax', 'overview')
  await expect(page.getByRole('status', { name: 'Dry run' })).toContainText(/2 branches\s*2 conflicts/)
  await page.mouse.up()
  await button(page, 'Resolve conflicts').click()
  await expect(dialog(page).getByRole('region', { name: 'tax' })).toContainText('It deleted it.')
  await expect(dialog(page)).toContainText('Prices before the discount.')
  await button(page, 'Take discount').click()
  await expect(dialog(page)).toHaveAccessibleName('Resolve price.js')

  await page.reload()
  await page.getByRole('button', { name: 'Pending: tax and discount into overview' }).click()
  await expect(dialog(page)).toContainText('settled by you')
  await button(page, 'Resolve price.js').click()
  await dialog(page)
    .getByRole('region', { name: 'Hunk 1 of 1' })
    .getByRole('button', { name: 'Ask an agent' })
    .click()
  await expect(dialog(page).getByRole('region', { name: 'Proposal' })).toContainText(
    /Both rates apply[\s\S]*1.2 \* 0.9/,
  )
  expect(await fileOf(root)).toBe(price(1))
  await button(page, 'Accept').click()
  await button(page, /^Merge/).click()
  await expect(latestAction(page)).toHaveText('Merged tax and discount into overview')
  expect(await fileOf(root)).toBe(price('1.2 * 0.9', 'You pay'))
  expect(await fileOf(root, 'old.txt')).toBe('Prices before the discount.\n')
})

test('nothing typed in a review is lost, and what it shows is what lands', async ({ serve, page }) => {
  const { app, tax, fileOf } = await openRun(serve, page)
  await dragOver(page, 'discount', 'tax')
  await page.mouse.up()
  const result = dialog(page).getByRole('textbox', { name: 'Result of hunk 1 of 1' })
  const told = dialog(page).getByRole('textbox', { name: 'What tax will be told' })

  await button(page, 'Resolve price.js').click()
  await result.fill('  const rate = 1.08')
  await button(page, 'Take discount').click()
  await button(page, 'Restore my text').click()
  await button(page, 'Back to the review').click()
  await button(page, 'Swap the sides').click()
  await expect(dialog(page)).toHaveAccessibleName('Merge tax into discount')
  await button(page, 'Swap the sides').click()
  await expect(dialog(page)).toHaveAccessibleName('Merge discount into tax')
  await button(page, 'Resolve price.js').click()
  await expect(result).toHaveValue('  const rate = 1.08')
  await button(page, 'Mark resolved').click()

  await told.fill('My note.')
  await button(page, 'Transcript').click()
  await expect(told).toHaveValue(/It called write_file/)
  await button(page, 'Results').click()
  await expect(told).toHaveValue('My note.')
  await button(page, 'Discard').click()
  await button(page, 'Keep it').click()

  await button(page, 'Change price.js').click()
  await result.fill('  const rate = 1.1')
  await button(page, 'Back to the review').click()
  await expect(dialog(page)).toContainText('edited, and not marked resolved')
  await page.evaluate(() =>
    Object.keys(localStorage).map((key) => key.includes('.draft.') && localStorage.removeItem(key)),
  )
  await page.reload()
  await page.getByRole('button', { name: 'Pending: discount into tax' }).click()
  await button(page, 'Resolve conflicts').click()
  await expect(result).toHaveValue('  const rate = 1.1')
  await button(page, 'Mark resolved').click()

  const hanging = gate()
  app.model.respond = () => say('Late', hanging)
  await button(page, 'Summary').click()
  await hanging.reached
  await button(page, /^Merge/).click()
  await expect(latestAction(page)).toHaveText('Merged discount into tax')
  hanging.open()
  expect(await fileOf(tax)).toBe(price(1.1, 'You pay'))
  const { blocks } = await app.client.call('GET /steps/:step/content', { params: { step: tax.id } })
  expect(blocks[0].text).toContain('My note.')
})

test('a double click settles one file, which shows its side, and a deleted source ends the review', async ({
  serve,
  page,
}) => {
  const binaries = (text) => [call('bash', { command: `printf '\\0${text}' | tee a.bin > b.bin` })]
  const { app, discount } = await openRun(serve, page, {
    edits: { tax: binaries('t'), discount: binaries('d') },
  })
  await dragOver(page, 'discount', 'tax')
  await page.mouse.up()
  await button(page, 'Resolve a.bin').click()
  await button(page, 'Take discount').click()
  await expect(dialog(page)).toHaveAccessibleName('Resolve b.bin')
  // The second half of a double click, arriving once the next file is there.
  await button(page, 'Take discount').hover()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  await button(page, 'Back to the review').click()
  await button(page, 'Change a.bin').click()
  await expect(button(page, 'Take discount')).toHaveAttribute('aria-pressed', 'true')
  await expect(dialog(page)).toContainText('1 of 3 settled')

  await app.client.call('DELETE /branches/:branch', { params: { branch: discount.id } })
  await expect(dialog(page)).toContainText('discount was deleted or undone meanwhile. Nothing was merged.')
  await expectAccessible(page)
})

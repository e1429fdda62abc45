// The main job from end to end, as a person does it.
import { randomBytes } from 'node:crypto'
import { call, gate, readFiles, say, scripted, tempFolder, think } from '@anabranch/testkit'
import { cell } from './compare-page.ts'
import { dragOver, dragToMerge, expectState, lane, stepNode, tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const composer = (page) => page.getByRole('form', { name: 'Composer' })
const dryRun = (page) => page.getByRole('status', { name: 'Dry run' })
const review = (page) => page.getByRole('dialog', { name: /^Merge / })

async function compare(page, labels) {
  for (const label of labels)
    await tip(page, label)
      .getByRole('checkbox', { name: `Mark ${label}` })
      .check()
  await page
    .getByRole('toolbar', { name: 'Marked branches' })
    .getByRole('button', { name: 'Compare' })
    .click()
  await expect(page.getByRole('heading', { name: `Compare ${labels.length} branches` })).toBeVisible()
}

async function openFile(page, ...names) {
  await page.getByRole('tab', { name: 'Files' }).click()
  for (const name of names)
    await page.getByRole('region', { name: 'Files' }).getByRole('button', { name }).click()
  return page.getByRole('region', { name: `Lines of ${names.join('/')}` })
}

test('a run is started, forked three ways, compared, merged, and is all there after a restart', async ({
  page,
  serve,
}) => {
  const files = { 'menu.txt': 'soup\n\nbread\n\ncake\n' }
  const project = tempFolder(files)
  const streaming = gate()
  const edit = (from, to) => call('edit_file', { path: 'menu.txt', old_string: from, new_string: to })
  const variant = (from, to, lesson) => [
    [say(`Changing the ${from}`, streaming, ' now.'), edit(from, to)],
    lesson,
  ]
  const app = await serve({
    respond: scripted({
      Menu: [
        [think('Look first.'), call('read_file', { path: 'menu.txt' })],
        edit('bread', 'toast'),
        call('bash', { command: 'wc -l menu.txt > count.txt' }),
        'The menu has toast.',
      ],
      Starter: variant('soup', 'salad', 'Guests prefer salad.'),
      Dessert: variant('cake', 'tart', 'The oven only fits tarts.'),
      Spice: variant('soup', 'curry', 'Curry sells.'),
      'What do you know': [
        (request) => `I know that ${request.text.match(/prefer salad|fits tarts/g).join(' and ')}.`,
      ],
    }),
  })

  await page.goto(app.url)
  await page.getByRole('button', { name: /^Folder:/ }).click()
  await page.getByRole('combobox', { name: 'Folder path' }).fill(project)
  await page.getByRole('option', { name: /^Use / }).click()
  await page.getByRole('textbox', { name: 'Task' }).fill('Menu')
  await page
    .getByRole('form', { name: 'New run' })
    .getByRole('button', { name: /^Start/ })
    .click()
  await tip(page, 'Menu').getByRole('button', { name: 'Allow once' }).click()
  await expectState(page, 'Menu', 'done')
  for (const name of ['Read menu.txt', 'Edit menu.txt', 'wc -l menu.txt'])
    await expect(stepNode(page, name)).toBeVisible()

  await stepNode(page, 'Read menu.txt').click()
  for (const [index, prompt] of ['Starter', 'Dessert', 'Spice'].entries()) {
    if (index > 0) await composer(page).getByRole('button', { name: 'Add a variant' }).click()
    await composer(page)
      .getByRole('textbox', { name: `Variant ${index + 1}` })
      .fill(prompt)
  }
  await composer(page)
    .getByRole('button', { name: /^Fork 3 branches/ })
    .click()
  await expect(tip(page, 'Starter')).toContainText('Changing the soup')
  await expect(tip(page, 'Dessert')).toContainText('Changing the cake')
  await expect(tip(page, 'Spice')).toContainText('Changing the soup')
  streaming.open()
  for (const label of ['Starter', 'Dessert', 'Spice']) await expectState(page, label, 'done')

  await compare(page, ['Starter', 'Dessert'])
  await expect(cell(page, 'Answer', 'Starter')).toContainText('Guests prefer salad.')
  await expect(cell(page, 'Answer', 'Dessert')).toContainText('The oven only fits tarts.')
  await page.getByRole('button', { name: 'Graph', exact: true }).click()
  for (const label of ['Starter', 'Dessert']) await tip(page, label).getByRole('checkbox').uncheck()

  await dragToMerge(page, 'Dessert', 'Starter')
  await composer(page).getByRole('textbox', { name: 'Message' }).fill('What do you know?')
  await composer(page).getByRole('button', { name: /^Send/ }).click()
  await expect(tip(page, 'Starter')).toContainText('I know that prefer salad and fits tarts.')

  await app.stop()
  await expect(page.getByRole('alert')).toContainText('The connection is lost')
  await app.start()
  await page.reload()
  await expect(stepNode(page, 'Merge Dessert')).toBeVisible()
  for (const label of ['Menu', 'Starter', 'Dessert', 'Spice']) await expectState(page, label, 'done')
  // It forked before the toast, so it has the bread, and both sides' edits.
  await expect(await openFile(page, 'menu.txt')).toContainText(/salad.*bread.*tart/s)
  expect(readFiles(project)).toEqual(files)
})

test('the demo needs no key, says that it is scripted, and forks, fails, merges and conflicts for real', async ({
  page,
  serve,
}) => {
  const app = await serve({ env: { ANTHROPIC_API_KEY: '' } })
  await page.setViewportSize({ width: 1760, height: 1300 })
  await page.goto(app.url)
  await page.getByRole('button', { name: 'Run the scripted demo' }).click()
  await expectState(page, 'overview', 'done')
  await expect(lane(page, 'overview')).toContainText(/scripted/i)

  await page.getByRole('button', { name: 'Try its forks' }).click()
  await composer(page)
    .getByRole('button', { name: /^Fork 4 branches/ })
    .click()
  for (const label of ['thousands', 'currencies', 'intl']) await expectState(page, label, 'done')
  await expectState(page, 'rounding', 'failed')

  await compare(page, ['currencies', 'rounding'])
  await expect(cell(page, 'Verdict', 'rounding')).toContainText('Failed')
  await expect(cell(page, 'Own cost', 'currencies')).not.toContainText('$')
  await page.getByRole('button', { name: 'Graph', exact: true }).click()
  for (const label of ['currencies', 'rounding']) await tip(page, label).getByRole('checkbox').uncheck()

  await dragToMerge(page, 'thousands', 'currencies')
  await expect(tip(page, 'currencies')).toContainText('check passed')
  await dragOver(page, 'intl', 'currencies')
  await expect(dryRun(page)).toContainText('1 conflict')
  await page.mouse.up()
  await review(page).getByRole('button', { name: 'Discard' }).click()

  await composer(page).getByRole('textbox', { name: 'Message' }).fill('Write me a poem')
  await composer(page).getByRole('button', { name: /^Send/ }).click()
  await expect(tip(page, 'currencies')).toContainText('no script')

  await app.stop()
  await app.start()
  await page.reload()
  await expect(stepNode(page, 'Merge thousands')).toBeVisible()
  await expect(stepNode(page, 'Merge intl')).toHaveCount(0)
  await expect(page.getByRole('region', { name: 'Scripted demo' })).toBeVisible()
  expect(app.model.requests).toEqual([])
})

test('the palette onboards fresh agents for a list of tasks', async ({ page, serve }) => {
  const app = await serve({
    respond: scripted({
      Plan: ['Planned.'],
      'Interview a colleague about some tasks': ['Which tone?'],
      "Answer a newcomer's questions": ['Plain.'],
      'Your colleague answers': ['Ready.'],
      Translate: ['Translated.'],
    }),
  })
  await page.setViewportSize({ width: 1760, height: 1000 })
  await page.goto(app.urlOf((await app.run('Plan')).run))
  await expectState(page, 'Plan', 'done')
  await page.keyboard.press('ControlOrMeta+K')
  await page.getByRole('option', { name: /^Onboard fresh agents/ }).click()
  await page
    .getByRole('textbox', { name: 'Tasks, one to a line' })
    .fill('Translate to French\n\nTranslate to Dutch\n')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Onboard for 2 tasks' }).click()
  for (const label of ['interview', 'answers', 'Translate to French', 'Translate to Dutch'])
    await expectState(page, label, 'done')
})

test('the explorer shows disk use, frees the space of a deleted run and verifies the store', async ({
  page,
  serve,
}) => {
  const app = await serve({ files: { 'big.bin': randomBytes(2_000_000) } })
  await app.client.call('DELETE /runs/:run', { params: { run: (await app.run('Look')).run } })
  await page.goto(app.url)
  await page.getByRole('button', { name: 'More' }).click()
  await page.getByRole('menuitem', { name: 'Disk use' }).click()
  const dialog = page.getByRole('dialog', { name: 'Disk use' })
  await expect(dialog).toContainText(/Steps and files[\d.]+ MB/)
  await dialog.getByRole('button', { name: 'Free space' }).click()
  await expect(dialog).toContainText(/Steps and files\d+ kB.*Freed [\d.]+ MB/)
  await dialog.getByRole('button', { name: 'Verify checksums' }).click()
  await expect(dialog).toContainText('match their checksums')
})

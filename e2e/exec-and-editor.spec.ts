import { join } from 'node:path'
import { call, scripted, tempFolder, writeFiles } from '@anabranch/testkit'
import { compareUrl } from './compare-page.ts'
import { stepNode } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const paint = (colour) => [call('write_file', { path: 'colour.txt', content: `${colour}\n` }), 'Painted.']
const respond = scripted({ Look: ['Seen.', 'Noted.'], Red: paint('red'), Blue: paint('blue') })

async function runCommand(page, command) {
  await page.getByRole('textbox', { name: 'Command' }).fill(command)
  await page.keyboard.press('Enter')
}

test('a command streams on all compared branches, is stopped, and is kept on one', async ({
  page,
  serve,
}) => {
  const app = await serve({ files: { 'colour.txt': 'grey\n' }, respond })
  const root = await app.run('Look')
  const [red, blue] = await app.fork(
    root.id,
    ['Red', 'Blue'].map((prompt) => ({ prompt, label: prompt })),
  )
  await page.goto(compareUrl(app, [red, blue]))
  await page.getByRole('button', { name: 'Run my command on all' }).click()
  const pane = (label) => page.getByRole('dialog').getByRole('article', { name: label })
  await runCommand(page, 'cat colour.txt; sleep 600')
  await expect(pane('Red').locator('pre')).toHaveText('red')
  await expect(pane('Blue').locator('pre')).toHaveText('blue')
  await page.getByRole('button', { name: 'Stop', exact: true }).click()
  await expect(pane('Blue')).toContainText('stopped')

  await runCommand(page, 'cp colour.txt copy.txt; grep red copy.txt')
  await expect(pane('Blue')).toContainText('exit 1')
  await pane('Red').getByRole('button', { name: 'Keep as a step' }).click()
  await expect(pane('Red')).toContainText('Kept as step')
  await expectAccessible(page)
  expect((await app.log(red.id)).at(-1)).toMatchObject({ kind: 'edit', detail: { changes: { files: 1 } } })
  expect((await app.log(blue.id)).at(-1).id).toBe(blue.head)
})

test('an edit in the opened folder appears in the graph', async ({ page, serve }) => {
  const app = await serve({ files: { 'colour.txt': 'grey\n' }, respond })
  await page.goto(app.urlOf((await app.run('Look', { label: 'main' })).run))
  await page.getByRole('button', { name: 'Actions for main' }).click()
  await page.getByRole('menuitem', { name: 'Open in my editor' }).click()
  const folder = await page.getByRole('dialog').locator('code').textContent()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Done' }).click()
  writeFiles(folder, { 'colour.txt': 'green\n' })
  await expect(stepNode(page, 'You edited colour.txt')).toBeVisible()
})

test('a folder that is dropped into a run with no folder can be used by a command', async ({
  page,
  serve,
}) => {
  const app = await serve({ respond })
  await page.goto(app.urlOf((await app.run('Look', { project: null, label: 'main' })).run))
  await expect(stepNode(page, 'Look')).toBeVisible()
  const files = [join(tempFolder({ 'data/deep/tides.csv': 'high,low\n' }), 'data')]
  const browser = await page.context().newCDPSession(page)
  const data = { items: [], files, dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'dragOver', 'drop']) {
    await browser.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data })
    if (type === 'dragEnter') await expect(page.getByText('Drop to add to main')).toBeVisible()
  }
  await stepNode(page, 'You added').click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Run my command' }).click()
  await runCommand(page, 'cat data/deep/tides.csv')
  await expect(page.getByRole('region', { name: 'Output on main' })).toHaveText('high,low')
})

test('an added file replaces one of its name only when the user says so', async ({ page, serve }) => {
  const app = await serve({
    files: { '.gitignore': '.env\n', '.env': 'old', 'colour.txt': 'grey\n' },
    respond,
  })
  const root = await app.run('Look', { label: 'main' })
  await page.goto(app.urlOf(root.run))
  await page.getByRole('button', { name: 'Actions for main' }).click()
  const chooser = page.waitForEvent('filechooser')
  await page.getByRole('menuitem', { name: 'Add files' }).click()
  await (await chooser).setFiles(join(tempFolder({ 'colour.txt': 'green\n' }), 'colour.txt'))
  await expect(page.getByText('colour.txt exists already.')).toBeVisible()
  expect((await app.log(root.id)).at(-1).id).toBe(root.head)
  await page.getByRole('button', { name: 'Replace' }).click()
  await expect(stepNode(page, 'You added colour.txt')).toBeVisible()

  await page.getByRole('tab', { name: 'Files' }).click()
  await page.getByRole('button', { name: 'New file' }).click()
  await page.getByLabel('Path').fill('.env')
  await page.keyboard.press('ControlOrMeta+Enter')
  await page.getByRole('button', { name: 'Replace the ignored file' }).click()
  await expect(stepNode(page, 'You edited .env')).toBeVisible()
})

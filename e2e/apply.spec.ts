import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { call, gitRepository, readFiles, scripted, tempFolder, writeFiles } from '@anabranch/testkit'
import { tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const total = (rate, note = 'Sums a cart.') =>
  `// ${note}\nexport function total(items) {\n  const sum = items.reduce((all, item) => all + item.price, 0)\n  return sum * ${rate}\n}\n`

const respond = scripted({
  'Add the tax': [
    call('write_file', { path: 'total.js', content: total('1.2') }),
    call('write_file', { path: 'TAX.md', content: 'Tax is 20%.\n' }),
    'Totals now include tax.',
  ],
})

async function useThis(page, app, options = {}) {
  const root = await app.run('Add the tax', { label: 'tax', ...options })
  await page.goto(app.urlOf(root.run))
  const open = () => tip(page, 'tax').getByRole('button', { name: 'Use this' }).click()
  return { root, open, dialog: page.getByRole('dialog') }
}

test('a branch is applied over hand edits and undone, and becomes a git branch and a patch', async ({
  page,
  serve,
}) => {
  const repository = gitRepository({ 'total.js': total('1') })
  const app = await serve({ project: repository.folder, respond })
  const folder = () => readFiles(app.project, { skip: ['.git'] })
  const { open, dialog } = await useThis(page, app)
  writeFiles(app.project, { 'total.js': total('1.1', 'Mine.') })
  await open()
  await expect(dialog.getByRole('region', { name: 'Conflict in total.js' })).toContainText('sum * 1.1')
  await expect(dialog.getByRole('button', { name: /^Apply/ })).toBeDisabled()
  await expectAccessible(page)
  await dialog.getByRole('button', { name: 'Prefer the branch' }).click()
  await expect(dialog.getByRole('region', { name: 'Changes to total.js' })).toBeVisible()
  await dialog.getByRole('button', { name: /^Apply/ }).click()
  await expect(page.getByRole('status', { name: 'Latest action' })).toHaveText('Applied tax to the folder')
  await expect(tip(page, 'tax')).toContainText('Applied to the folder')
  expect(folder()).toEqual({ 'total.js': total('1.2', 'Mine.'), 'TAX.md': 'Tax is 20%.\n' })
  await page.getByRole('contentinfo').getByRole('button', { name: 'Undo', exact: true }).click()
  await expect(page.getByRole('status', { name: 'Latest action' })).toContainText('Undone')
  expect(folder()).toEqual({ 'total.js': total('1.1', 'Mine.') })

  await open()
  await dialog.getByRole('tab', { name: 'Git branch' }).click()
  await dialog.getByRole('textbox', { name: 'Commit message' }).fill('Charge tax')
  await dialog.getByRole('textbox', { name: 'Branch name' }).fill('main')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(dialog.getByRole('alert')).toContainText('already has a branch main')
  await expectAccessible(page)
  await dialog.getByRole('textbox', { name: 'Branch name' }).fill('add-tax')
  await dialog.getByRole('button', { name: 'Make the branch' }).click()
  await expect(dialog).toContainText('git push -u origin add-tax')
  expect(repository.git('log', '-1', '--format=%s', 'add-tax')).toBe('Charge tax')

  await dialog.getByRole('tab', { name: 'Patch' }).click()
  const download = page.waitForEvent('download')
  await dialog.getByRole('button', { name: 'Download' }).click()
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('+  return sum * 1.2')
})

test('a change to the folder shows on coming back to the tab, and one action brings it in', async ({
  page,
  serve,
}) => {
  const app = await serve({ files: { 'total.js': total('1') }, respond })
  const looked = page.waitForResponse(/\/drift$/)
  const { root, dialog } = await useThis(page, app)
  await (await looked).finished()
  const footer = page.getByRole('contentinfo')
  writeFiles(app.project, { 'total.js': total('1', 'Mine.'), 'notes.txt': 'mine\n'.repeat(4000) })
  await expect(async () => {
    await page.evaluate(() => window.dispatchEvent(new Event('focus')))
    await expect(footer).toContainText('2 files changed in your folder', { timeout: 1000 })
  }).toPass()
  await footer.getByRole('button', { name: 'Update' }).click()
  await expect(dialog.getByRole('region', { name: 'Changes to notes.txt' })).toContainText('mine')
  await expectAccessible(page)
  await dialog.getByRole('button', { name: /^Update/ }).click()
  await expect(footer).toContainText('Updated tax from the folder')
  await expect(footer).not.toContainText('changed in your folder')
  expect((await app.log(root.id)).at(-1).name).toBe('Update from the folder')
})

test('a run without a folder says so, and writes its files to a new one', async ({ page, serve }) => {
  const app = await serve({ respond })
  const { open, dialog } = await useThis(page, app, { project: null })
  const target = join(tempFolder(), 'shop')
  await open()
  await expect(dialog).toContainText('This run has no folder')
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(target)
  await dialog.getByRole('button', { name: 'Write the files' }).click()
  await expect(dialog).toBeHidden()
  expect(Object.keys(readFiles(target))).toEqual(['TAX.md', 'total.js'])
})

test('an apply is undone alone, behind a fork that has gone on', async ({ page, serve }) => {
  const app = await serve({ files: { 'total.js': total('1') }, respond })
  const { root, open, dialog } = await useThis(page, app)
  writeFiles(app.project, { 'total.js': total('1', 'Mine.') })
  await open()
  await dialog.getByRole('button', { name: /^Apply/ }).click()
  await expect(tip(page, 'tax')).toContainText('Applied to the folder')
  const [fork] = await app.fork(root.id, ['Add the tax again'])
  await app.fork(fork.id, ['Add the tax once more'])

  await page.getByRole('button', { name: 'History' }).click()
  const rows = page.getByRole('dialog', { name: 'History' }).getByRole('listitem')
  await expect(rows).toHaveText([/^Forked/, /^Forked/, /^Applied tax/])
  await expectAccessible(page)
  await rows.nth(1).getByRole('button', { name: 'Undo' }).click()
  await expect(page.getByText('has been forked since')).toBeVisible()
  await rows.last().getByRole('button', { name: 'Undo' }).click()
  await expect(rows.last().getByRole('button')).toHaveText('Redo')
  expect(readFiles(app.project)).toEqual({ 'total.js': total('1', 'Mine.') })
  await rows.last().getByRole('button', { name: 'Redo' }).click()
  await expect(rows.last().getByRole('button')).toHaveText('Undo')
  expect(readFiles(app.project)['total.js']).toBe(total('1.2', 'Mine.'))
})

test('an ignored file is held back from a commit, a patch and an export until it is ticked', async ({
  page,
  serve,
}) => {
  const repository = gitRepository({ 'api/.gitignore': '.env\n', 'api/.env': 'TOKEN=s3cret-one\n' })
  const drop = scripted({
    'Add the tax': [call('bash', { command: 'cat api/.env; git rm -r api' }), 'Done.'],
  })
  const app = await serve({ project: repository.folder, respond: drop })
  const { open, dialog } = await useThis(page, app, { options: { autoApprove: true } })
  const box = dialog.getByRole('checkbox', { name: /api\/\.env/ })
  async function downloadBy(control) {
    const [download] = await Promise.all([page.waitForEvent('download'), control.click()])
    return readFileSync(await download.path(), 'utf8')
  }

  await page.getByRole('button', { name: 'Export' }).click()
  expect(await downloadBy(page.getByRole('menuitem', { name: /web page/ }))).not.toContain('s3cret')
  await page.getByRole('button', { name: 'Include…' }).click()
  await box.check()
  await expectAccessible(page)
  expect(await downloadBy(dialog.getByRole('button', { name: 'Download again' }))).toContain('s3cret')

  await open()
  await dialog.getByRole('tab', { name: 'Patch' }).click()
  const savePatch = dialog.getByRole('button', { name: /^Download/ })
  expect(await downloadBy(savePatch)).not.toContain('s3cret')
  await box.check()
  expect(await downloadBy(savePatch)).toContain('s3cret')

  await dialog.getByRole('tab', { name: 'Git branch' }).click()
  await expect(box).not.toBeChecked()
  await expectAccessible(page)
  await box.check()
  await expect(dialog.getByRole('region', { name: /api\/\.env/ })).toBeVisible()
  await dialog.getByRole('button', { name: 'Make the branch' }).click()
  await expect(dialog).toContainText('git push')
  expect(repository.git('show', 'tax:api/.env')).toBe('TOKEN=s3cret-one')
})

test("the agent's commits are offered first and pushed, and the git branch is remembered", async ({
  page,
  serve,
}) => {
  const repository = gitRepository({ 'total.js': total('1') })
  const remote = tempFolder()
  repository.git('clone', '-q', '--bare', '.', remote)
  repository.git('remote', 'add', 'origin', remote)
  repository.git('fetch', '-q')
  const command = `echo 20 > rate; git add -A; git commit -qm 'Add the rate'
    echo '// Taxed.' >> total.js; git commit -qam 'Charge tax'; echo notes > NOTES.md; echo more > MORE.md`
  const app = await serve({
    project: repository.folder,
    respond: scripted({ 'Add the tax': [call('bash', { command }), 'Totals now include tax.'] }),
  })
  const { open, dialog } = await useThis(page, app, { options: { autoApprove: true } })
  await open()
  await expect(dialog.getByRole('tab', { name: 'Git branch', selected: true })).toBeFocused()
  await dialog.getByRole('tab', { name: 'Apply to the folder' }).click()
  await dialog.getByRole('checkbox', { name: 'Bring MORE.md' }).uncheck()
  await dialog.getByRole('button', { name: /^Apply what is ticked/ }).click()
  await expect(dialog).toBeHidden()
  expect(Object.keys(readFiles(app.project, { skip: ['.git'] }))).toEqual(['NOTES.md', 'rate', 'total.js'])

  await open()
  await expect(dialog.getByRole('listitem')).toHaveText(['Add the rate', 'Charge tax'])
  await dialog.getByRole('textbox', { name: /what is uncommitted/ }).fill('Take notes')
  await dialog.getByRole('checkbox', { name: /pull request/ }).check()
  await expect(dialog.getByRole('textbox', { name: 'Description' })).toHaveValue(/Totals now include tax/)
  await expectAccessible(page)
  await dialog.getByRole('checkbox', { name: /pull request/ }).uncheck()
  await dialog.getByRole('checkbox', { name: 'Push it' }).check()
  await expect(dialog).toContainText(remote)
  await dialog.getByRole('button', { name: /^Push the branch/ }).click()
  await expect(dialog).toContainText('Pushed it to origin')
  expect(repository.git('log', '--format=%s', 'origin/tax')).toBe(
    'Take notes\nCharge tax\nAdd the rate\nStart',
  )
  await dialog.getByRole('button', { name: /^Done/ }).click()

  await open()
  await dialog.getByRole('tab', { name: 'Git branch' }).click()
  await expect(dialog).toContainText('tax already has all of this work')
})

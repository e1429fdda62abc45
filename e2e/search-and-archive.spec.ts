import { call, scripted } from '@anabranch/testkit'
import { lane, stepNode, tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const echo = (request) => `Answer to ${request.prompt}`

async function openPalette(page, text = '') {
  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('combobox', { name: 'Search or type a command' }).fill(text)
}

async function command(page, title) {
  await openPalette(page, title)
  await page.getByRole('option', { name: title, exact: true }).click()
}

async function rename(page, name) {
  await page.getByRole('textbox', { name: 'Name' }).fill(name)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toBeHidden()
}

test('the palette finds a folded step by its output, in this run or another', async ({ page, serve }) => {
  const files = Object.fromEntries(
    [...'abcdefghi'].map((name) => [name, name === 'e' ? '<i>the pelican</i>' : 'nothing']),
  )
  const app = await serve({
    files,
    respond: scripted(
      { read: [Object.keys(files).map((path) => call('read_file', { path })), 'Read.'] },
      echo,
    ),
  })
  await app.run('read them')
  const other = await app.run('something else', { label: 'other' })
  await page.goto(app.urlOf(other.run))
  await expect(tip(page, 'other')).toBeVisible()

  await openPalette(page, 'pelic')
  await expect(page.getByText('No step in this run has all of those words.')).toBeVisible()
  await page.keyboard.press('Tab')
  await expect(page.getByRole('option', { name: /Read e/ })).toContainText('<i>the pelican</i>')
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(stepNode(page, 'Read e')).toHaveAttribute('aria-current', 'step')

  await page.keyboard.press('b')
  await page.keyboard.press('F2')
  await rename(page, 'The find')
  await page.reload()
  await expect(stepNode(page, 'The find').getByRole('img', { name: 'Bookmarked' })).toBeVisible()
  await stepNode(page, 'read them').click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Bookmark' }).click()
  await expect(stepNode(page, 'read them').getByRole('img', { name: 'Bookmarked' })).toBeVisible()
  await openPalette(page)
  await expect(page.getByRole('group', { name: 'Bookmarks' }).getByRole('option')).toHaveText([
    /read them/,
    /The find/,
  ])
})

test('branches and runs are renamed, archived and deleted, and a second tab stays in step', async ({
  page,
  serve,
}) => {
  const app = await serve({ respond: echo })
  const root = await app.run('root', { label: 'root' })
  const [middle] = await app.fork(root.head, [{ prompt: 'middle', label: 'middle' }])
  await app.fork(middle.head, [{ prompt: 'heir', label: 'heir' }])
  const second = await page.context().newPage()
  await page.goto(app.urlOf(root.run))
  await expect(tip(page, 'heir')).toBeVisible()
  await second.goto(page.url())
  await expect(tip(second, 'heir')).toBeVisible()
  await page.bringToFront()

  async function act(label, item) {
    await page.getByRole('button', { name: `Actions for ${label}` }).click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  await act('middle', 'Rename')
  await expect(page.getByRole('dialog')).toBeVisible()
  await expectAccessible(page)
  await rename(page, 'parent')
  await expect(lane(second, 'parent')).toBeVisible()

  await act('parent', 'Archive')
  await expect(lane(second, 'parent')).toBeHidden()
  await page.getByRole('button', { name: /^Undo/ }).click()
  await expect(lane(second, 'parent')).toBeVisible()
  await act('heir', 'Archive')
  await page.getByRole('button', { name: '1 archived' }).click()
  await page.getByRole('menuitem', { name: 'Restore heir' }).click()

  await act('parent', 'Delete')
  await expect(page.getByRole('dialog')).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Delete the branch' }).click()
  await expect(lane(second, 'parent')).toBeHidden()
  await expect(tip(second, 'heir')).toBeVisible()
  await expect(stepNode(second, 'Answer to middle')).toBeVisible()

  await command(page, 'Rename the run')
  await rename(page, 'Spring cleaning')
  await command(page, 'Archive the run')
  await second.getByRole('button', { name: /^Runs/ }).press('Enter')
  await expect(second.getByRole('group', { name: 'Archived' })).toContainText('Spring cleaning')
  await expectAccessible(second)

  await command(page, 'Dark theme')
  await expect(second.locator('body')).toHaveCSS('background-color', 'rgb(20, 20, 19)')
  await expectAccessible(page)

  await command(page, 'Delete the run')
  await page.getByRole('dialog').getByRole('button', { name: 'Delete the run' }).click()
  await expect(page.getByRole('textbox', { name: 'Task' })).toBeVisible()
  await expect(second.getByText('This run is not here')).toBeVisible()
})

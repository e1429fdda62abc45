import { call, scripted } from '@anabranch/testkit'
import { branchesOf, inspect } from './inspector.fixture.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const lines = (first, last) => [first, ...'abcdefghijkl', last, ''].join('\n')
const write = (content) => [call('write_file', { path: 'src/list.txt', content }), 'Written.']
const options = {
  files: { 'src/list.txt': lines('one', 'two') },
  respond: scripted({ Shout: write(lines('ONE', 'TWO')), Count: write(lines('1', '2')) }, () => 'Noted.'),
}

async function comment(within, line, text) {
  await within.getByRole('button', { name: `Comment on ${line}`, exact: true }).click()
  await within.getByRole('textbox', { name: `Your comment on ${line}`, exact: true }).pressSequentially(text)
}

test('comments in Changes survive a reload and reach the branch, and a hunk is dropped', async ({
  page,
  serve,
}) => {
  const app = await serve(options)
  const root = await app.run('Shout')
  const { show, transcript } = await inspect(page, app, root.run, root.id)
  await show('Changes')
  await comment(page, 'line 14', 'Too loud')
  await comment(page, 'removed line 1', 'Keep it')
  await page.reload()
  await page.getByRole('region', { name: 'Review' }).getByRole('button', { name: '2 comments' }).click()
  await expect(page.getByRole('dialog', { name: 'Comments' })).toContainText('Too loud')
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  await page.getByRole('button', { name: 'Send to the branch' }).click()
  await expect(page.getByRole('region', { name: 'Review' })).toBeHidden()
  await show('Transcript')
  await expect(transcript).toContainText('Noted.')
  await expect(transcript).toContainText('src/list.txt:1 (removed)> oneKeep itsrc/list.txt:14> TWOToo loud')
  await show('Changes')

  await page.getByRole('button', { name: 'Drop hunk 1 of src/list.txt' }).dblclick()
  await expect(page.getByRole('insertion')).toHaveText(['TWO'])
  await expect(page.getByRole('status', { name: 'Latest action' })).toContainText('Dropped a hunk')
})

test('comments in Compare go into a fork of their column, which joins the comparison', async ({
  page,
  serve,
}) => {
  const app = await serve(options)
  const root = await app.run('Begin')
  const [shout, count] = await app.fork(root.id, ['Shout', 'Count'])
  await page.goto(`${app.urlOf(root.run)}&compare=${shout.id},${count.id}`)
  await comment(page.getByRole('cell').filter({ hasText: /TWO/ }), 'line 1', 'Quieter')
  await page
    .getByRole('region', { name: 'Review of Shout' })
    .getByRole('button', { name: 'Send to a fork' })
    .click()
  await expect(page).toHaveURL(/compare=b\w+,b\w+,b\w+/)
  expect((await branchesOf(app, root.run)).find(({ parent }) => parent === shout.id)).toMatchObject({
    label: 'review: Quieter',
    instruction: expect.stringContaining('src/list.txt:1\n> ONE\nQuieter'),
  })
})

test('the composer completes files and commands, and a row takes a model of its own', async ({
  page,
  serve,
}) => {
  const app = await serve({ ...options, files: { ...options.files, '.claude/commands/ship.md': 'Ship it.' } })
  const root = await app.run('Begin')
  const { composer, variant } = await inspect(page, app, root.run, root.head)
  await variant(1).pressSequentially('/sh')
  await page.getByRole('option', { name: '/ship' }).click()
  await page.keyboard.type('with @lis')
  await expect(page.getByRole('option')).toHaveText(['@src/list.txt'])
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await page.keyboard.type('and @')
  await expect(page.getByRole('listbox')).toBeVisible()
  await page.keyboard.press('Escape')
  await page.keyboard.press('Backspace')
  await expect(variant(1)).toHaveValue('/ship with @src/list.txt and ')

  await composer.getByRole('button', { name: 'Add a variant' }).click()
  await page.keyboard.type('Locally')
  await composer.getByRole('button', { name: 'Give row 2 its own agent and model' }).click()
  await composer
    .getByRole('group', { name: 'Who works on row 2' })
    .getByRole('button', { name: /^Model/ })
    .click()
  await page.getByLabel('Find a model').fill('local-model')
  await page.keyboard.press('Enter')
  await composer.getByRole('button', { name: 'Fork 2 branches' }).click()
  await expect
    .poll(async () => (await branchesOf(app, root.run)).map(({ model }) => model.model))
    .toEqual([root.model.model, root.model.model, 'local-model'])
})

import { call, scripted, tempFolder } from '@anabranch/testkit'
import { expect, expectAccessible, test } from './support/test.ts'

const anyTip = (page) => page.getByRole('article', { name: /^Tip of/ })

test('a task starts in a browsed folder, whose options are remembered and can change mid-run', async ({
  page,
  serve,
}) => {
  const app = await serve({
    respond: scripted({
      Look: [call('read_file', { path: 'a.txt' }), (request) => request.toolResults[0].text],
    }),
  })
  const parent = tempFolder({ 'shop/a.txt': 'from the shop' })
  await page.goto(app.url)
  const task = page.getByRole('textbox', { name: 'Task' })

  await page.getByRole('button', { name: 'Start', exact: true }).click()
  await expect(page.getByRole('alert')).toContainText(/empty/i)
  await task.fill('Look around')
  await page.reload()
  await expect(task).toHaveValue('Look around')
  expect(page.url()).not.toContain(app.token)
  await expectAccessible(page)

  await page.getByRole('button', { name: /^Folder:/ }).click()
  await page.getByRole('combobox', { name: 'Folder path' }).fill(`${parent}/missing/`)
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('missing')
  await expectAccessible(page)
  await page.getByRole('combobox', { name: 'Folder path' }).fill(`${parent}/sh`)
  await page.getByRole('option', { name: 'shop' }).click()
  await page.getByRole('option', { name: /^Use .*shop$/ }).click()
  await page.getByLabel('Budget in dollars').fill('3')
  await page.getByLabel('Let commands use the network').check()
  await task.press('ControlOrMeta+Enter')
  await expect(anyTip(page)).toContainText('from the shop')

  await page.getByRole('button', { name: 'Run options' }).click()
  await page.getByLabel('Check command').fill('make test')
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(page.getByText('The options are saved.')).toBeVisible()
  expect(await app.client.call('GET /runs')).toMatchObject([
    { project: expect.stringMatching(/shop$/), options: { budgetUsd: 3, network: true, check: 'make test' } },
  ])

  await page.getByRole('button', { name: 'New run' }).click()
  await expect(task).toHaveValue('')
  await expect(page.getByLabel('Check command')).toHaveValue('make test')
  await page.getByRole('button', { name: /^Folder:/ }).click()
  await page.getByRole('option', { name: /No folder/ }).click()
  await expect(page.getByLabel('Check command')).toHaveValue('')
  await page.getByRole('button', { name: 'No sandbox' }).click()
  await expect(page.getByRole('dialog', { name: 'How commands run' })).toContainText('directory runner')
  await expectAccessible(page)
})

test('a stale link, a missing run and a missing step each say what to do', async ({ page, serve }) => {
  const app = await serve()
  const { run } = await app.run('Say done')
  const { origin } = new URL(app.url)

  await page.goto(`${origin}/#token=outdated`)
  await expect(page.getByText('This link is out of date')).toBeVisible()
  await page.goto(app.url)
  await expect(anyTip(page)).toBeVisible()

  const other = await page.context().newPage()
  await other.goto(`${origin}/#token=outdated`)
  await expect(other.getByText('This link is out of date')).toBeVisible()
  await other.close()
  await page.reload()
  await expect(anyTip(page)).toBeVisible()

  await page.goto(`${origin}/#run=rmissing`)
  await expect(page.getByText('This run is not here')).toBeVisible()
  await page.goto(`${origin}/#run=${run}&step=smissing`)
  await expect(page.getByText('The step in this link is not in the run.')).toBeVisible()
})

test('an empty start screen goes to the first run that begins elsewhere, unless it is in use', async ({
  page,
  serve,
}) => {
  const app = await serve()
  const task = (tab) => tab.getByRole('textbox', { name: 'Task' })
  async function open(tab) {
    await tab.goto(app.url)
    await expect(task(tab)).toBeVisible()
    return tab
  }
  // Each has a context of its own, since tabs share their drafts.
  const another = async () => open(await page.context().browser().newPage())
  const [typing, drafted, choosing] = [await another(), await another(), await another()]
  await typing.getByLabel('Check command').fill('make')
  await task(drafted).fill('Half a thought')
  await drafted.reload()
  await expect(task(drafted)).toBeVisible()
  await choosing.getByRole('button', { name: /^Folder:/ }).click()
  await open(page)
  await page.reload()
  await expect(task(page)).toBeVisible()

  await app.run('First')
  await expect(anyTip(page)).toBeVisible()
  await page.getByRole('button', { name: 'New run' }).click()
  await expect(task(page)).toBeVisible()
  await app.run('Second')
  for (const tab of [typing, drafted, choosing, page]) {
    await expect(tab.getByRole('region', { name: 'Recent runs' })).toContainText(/Second.*First/)
    await tab.close()
  }
})

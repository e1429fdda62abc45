import { gate, httpError, say, scripted } from '@anabranch/testkit'
import { tip } from './graph-page.ts'
import { branchesOf, inspect } from './inspector.fixture.ts'
import { expect, test } from './support/test.ts'

/** Two clicks, slow enough for the first one's work to be done before the second. */
async function doubleClick(page, button, done) {
  await button.click()
  await done()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
}

/** Long enough for a key that waits to have acted, and for its request to have arrived. */
const settle = (page) => page.waitForTimeout(1000)

test('a double click or a doubled submit key starts one fork, one retry, one edit and one demo', async ({
  page,
  serve,
}) => {
  const app = await serve({ mayReject: true, respond: scripted({ Fail: [httpError(400)] }, () => 'Done.') })
  const root = await app.run('Begin')
  const [prompt] = await app.log(root.id)
  const count = async () => (await branchesOf(app, root.run)).length
  const reaches = (number) => () => expect.poll(count).toBe(number)

  const { composer, variant } = await inspect(page, app, root.run, prompt.id)
  await variant(1).fill('Fail')
  await doubleClick(page, composer.getByRole('button', { name: 'Fork 1 branch' }), reaches(2))
  await doubleClick(page, tip(page, 'Fail').getByRole('button', { name: 'Retry' }), reaches(3))

  await inspect(page, app, root.run, prompt.id)
  await variant(1).fill('By key')
  await variant(1).press('ControlOrMeta+Enter')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(tip(page, 'By key')).toBeAttached()

  await inspect(page, app, root.run, prompt.id)
  await composer.getByRole('button', { name: 'Edit and fork' }).click()
  await page.getByRole('dialog').getByRole('textbox').fill('Begin anew')
  await page.getByRole('button', { name: 'Fork with this edit' }).dblclick()
  await reaches(5)()

  await page.goto(app.urlOf('').replace('run=', 'new'))
  await page.getByRole('button', { name: 'Run the scripted demo' }).dblclick()
  await expect(page).toHaveURL(/run=r/)
  await settle(page)
  expect(await count()).toBe(5)
  expect(await app.client.call('GET /runs')).toHaveLength(2)
})

test('a request whose answer was lost starts nothing when it is made again', async ({ page, serve }) => {
  const app = await serve()
  const root = await app.run('Begin')
  const { composer, variant } = await inspect(page, app, root.run, root.head)
  await page.route('**/forks', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await variant(1).fill('More')
  await composer.getByRole('button', { name: 'Fork 1 branch' }).click()
  await expect(composer.getByRole('alert')).toContainText('does not answer')
  await composer.getByRole('button', { name: 'Fork 1 branch' }).click()
  await expect(page).toHaveURL(/branch=/)
  expect(await branchesOf(app, root.run)).toHaveLength(2)
})

test('typing goes on in the composer after Start and Send, and neither words nor a held R start retries', async ({
  page,
  serve,
}) => {
  const pause = gate()
  const app = await serve({ respond: scripted({ Begin: [say('Working', pause, '.')] }, () => 'Done.') })
  await page.goto(app.urlOf('').replace('run=', 'new'))
  await page.getByRole('textbox', { name: 'Task' }).fill('Begin')
  await page.getByRole('button', { name: 'Start' }).click()
  const message = page.getByRole('textbox', { name: 'Message' })
  await expect(message).toBeFocused()
  await page.keyboard.type('or rather')
  await page.getByRole('button', { name: 'Send' }).click()
  await expect(message).toHaveValue('')
  await expect(message).toBeFocused()

  await page.keyboard.press('Escape')
  await page.keyboard.press('r')
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText('still at work')
  pause.open()
  await expect(tip(page, 'Begin')).toHaveAttribute('data-state', 'done')

  // Sent from within the page, so that a busy machine cannot put pauses between the letters.
  for (const words of ['or rather', 'rather not']) {
    await page.evaluate((text) => {
      for (const key of text)
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))
    }, words)
    await settle(page)
  }
  const [{ id: run }] = await app.client.call('GET /runs')
  expect(await branchesOf(app, run)).toHaveLength(1)

  for (let held = 0; held < 10; held++) await page.keyboard.down('r')
  await page.keyboard.up('r')
  await settle(page)
  await expect
    .poll(async () => (await branchesOf(app, run)).map(({ label }) => label))
    .toEqual(['Begin', 'Begin (retry 1)'])
})

test('what is typed while a popover or a dialog is being fetched reaches its field', async ({
  page,
  serve,
}) => {
  const app = await serve({ files: { 'a.txt': 'a' } })
  const root = await app.run('Begin')
  const { composer } = await inspect(page, app, root.run, root.head)
  async function typeAhead(script, open, field) {
    const fetched = gate()
    await page.route(`**/${script}-*.js`, (route) => fetched.wait().then(() => route.continue()))
    await open()
    await page.keyboard.type('make tesx')
    await page.keyboard.press('Backspace')
    fetched.open()
    await page.keyboard.type('t -j')
    await expect(field).toHaveValue('make test -j')
    await page.keyboard.press('Escape')
    await expect(field).toBeHidden()
  }
  const click = (name) => () => composer.getByRole('button', { name }).click()
  await typeAhead('FloatingPanels', click('Add a check'), page.getByLabel('Check command'))
  await typeAhead(
    'FilePicker',
    () => page.getByRole('button', { name: 'one file…' }).click(),
    page.getByRole('dialog').getByRole('combobox'),
  )
  await page.keyboard.press('ControlOrMeta+K')
  await typeAhead(
    'OnboardingDialog',
    () => page.getByRole('option', { name: /^Onboard fresh agents/ }).click(),
    page.getByRole('textbox', { name: 'Tasks, one to a line' }),
  )
})

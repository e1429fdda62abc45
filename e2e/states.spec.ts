import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { call, gate, say, scripted } from '@anabranch/testkit'
import { tip } from './graph-page.ts'
import { inspect } from './inspector.fixture.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const write = (content) => call('write_file', { path: 'state', content })
const button = (within, name) => within.getByRole('button', { name })
const notices = (page) => page.getByRole('region', { name: 'Notices' })

test("another command leaves the run's check on the card and in the ranking, and an edit outdates a verdict", async ({
  page,
  serve,
}) => {
  const respond = scripted(
    { Good: [write('good too'), 'Done.'], Bad: [write('bad'), 'Done.'] },
    () => 'Done.',
  )
  const app = await serve({ files: { state: 'good' }, respond })
  const root = await app.run('Begin', { options: { check: 'grep -q good state' } })
  const [bad, good] = await app.fork(root.id, ['Bad', 'Good'])
  await app.client.call('POST /checks', { body: { steps: [bad.id, good.id], command: 'grep -q bad state' } })
  await inspect(page, app, root.run, root.id)
  await expect(tip(page, 'Bad')).toContainText(/grep -q good state check failed.*grep -q bad state passed/)
  await expect(tip(page, 'Good')).toContainText(/grep -q good state check passed.*grep -q bad state failed/)

  await app.client.call('POST /branches/:branch/files', {
    params: { branch: root.id },
    body: { files: [{ path: 'state', base64: '' }] },
  })
  await expect(tip(page, 'Begin')).toHaveAttribute('data-state', 'changed')
  await expect(tip(page, 'Begin')).toContainText('The files have changed since.')
  await expect(tip(page, 'Begin')).not.toContainText('passed')
  await expectAccessible(page)

  await page.goto(`${app.urlOf(root.run)}&compare=${bad.id},${good.id}`)
  await expect(page.getByRole('row', { name: /^Check grep -q good state/ }).getByRole('cell')).toHaveText([
    /^exit 1.*grep -q bad state ?exit 0/,
    /^exit 0.*grep -q bad state ?exit 1/,
  ])
})

test('bisect finds a break after a mended start, and takes a start of the user’s', async ({
  page,
  serve,
}) => {
  const respond = scripted({ Fix: [write('good'), write('bad again'), write('worse'), 'Done.'] })
  const app = await serve({ files: { state: 'bad' }, respond })
  const root = await app.run('Fix', { options: { check: 'grep -q good state' } })
  await inspect(page, app, root.run, root.id)
  await button(page, 'Actions for Fix').click()
  await page.getByRole('menuitem', { name: 'Find the step that broke it' }).click()
  await button(page, 'Find it').click()
  const strip = page.getByRole('region', { name: 'Checks' })
  await expect(strip).toContainText('first fails at step 5')
  await button(strip, 'Pick a start').click()
  await page.getByLabel('Start from').selectOption({ index: 2 })
  await expectAccessible(page)
  await button(page, 'Find it').click()
  await expect(strip).toContainText('passes at no later step')
})

test('a question that was tried both ways needs nobody, and a stopped card shows its unread steer', async ({
  page,
  serve,
}) => {
  const pause = gate()
  const script = {
    Ask: [call('finish', { verdict: 'blocked', summary: 'May I?' })],
    Slow: [say('Working', pause, '.')],
  }
  const app = await serve({ respond: scripted(script, () => 'Done.') })
  const root = await app.run('Ask')
  const { composer } = await inspect(page, app, root.run, root.id)
  await button(page, 'Try both').click()
  await button(composer, 'Fork 2 branches').click()
  await expect(tip(page, 'Ask')).toHaveAttribute('data-state', 'answered')
  await expect(page.getByText(/1 needs? you/)).toHaveCount(0)

  const slow = await app.startRun('Slow')
  await inspect(page, app, slow.run, slow.id)
  await expect(tip(page, 'Slow')).toContainText('Working')
  await app.client.call('POST /branches/:branch/send', {
    params: { branch: slow.id },
    body: { prompt: 'Hurry' },
  })
  await button(tip(page, 'Slow'), 'Stop').click()
  await expect(tip(page, 'Slow')).toContainText('Not read yet: Hurry')
})

test('a price goes to the unpriced model and the header follows; a budget says what saving did', async ({
  page,
  serve,
}) => {
  const app = await serve()
  const root = await app.run('Begin', { model: 'local-model' })
  const { composer } = await inspect(page, app, root.run, root.id)
  const cost = page.getByTitle('Cost and budget')
  await cost.click()
  await button(page, 'Enter a price').click()
  const settings = page.getByRole('dialog', { name: 'Settings' })
  await expect(settings.getByRole('combobox', { name: 'Model', exact: true })).toHaveValue('local-model')
  await settings.getByLabel('Input').fill('100')
  await settings.getByLabel('Output').fill('100')
  await button(settings, 'Save').click()
  await expect(cost).toContainText(/^\$0\.[1-9]\d/)
  await button(settings, 'Close').click()

  await cost.click()
  await button(page, 'Save').click()
  await expect(notices(page)).toContainText('Nothing was changed.')

  await app.client.call('PATCH /runs/:run', {
    params: { run: root.run },
    body: { options: { budgetUsd: 0.01 } },
  })
  await composer.getByRole('radio', { name: 'Fork' }).click()
  await page.keyboard.type('More')
  await button(composer, 'Fork 1 branch').click()
  await expect(composer.getByRole('alert')).toContainText('under the cost in the header')
  await expect(composer.getByRole('alert')).not.toContainText('anabranch')
})

test('Settings keeps what was typed, shows only the latest outcome, and its default reaches the task box', async ({
  page,
  serve,
}) => {
  const app = await serve()
  await page.goto(app.urlOf('').replace('run=', 'new'))
  await button(page, /^Model/).click()
  await page.getByLabel('Find a model').fill('picked-once')
  await page.keyboard.press('Enter')
  await button(page, 'Model: picked-once').click()
  await button(page.getByRole('dialog'), 'Settings').click()

  const settings = page.getByRole('dialog', { name: 'Settings' })
  const address = settings.getByLabel('Server address')
  const usual = await address.inputValue()
  await address.fill(`${usual}/typed`)
  await settings.getByRole('tab', { name: 'Prices' }).click()
  await settings.getByRole('tab', { name: 'Model' }).click()
  await expect(address).toHaveValue(`${usual}/typed`)
  await address.fill(usual)

  await settings.getByLabel('API key').fill('not ä key')
  await button(settings, 'Save').click()
  await expect(settings.getByRole('alert')).toBeVisible()
  await settings.getByLabel('API key').fill('')
  await button(settings, 'Test connection').click()
  await expect(settings).toContainText('Connected.')
  await expect(settings.getByRole('alert')).toHaveCount(0)

  await settings.getByLabel('Default model').fill('new-default')
  await button(settings, 'Save').click()
  await expect(button(page, 'Model: new-default')).toBeVisible()
})

test('Enter in a retyped search waits for its own hit, and the inspector’s place is in the address', async ({
  page,
  serve,
}) => {
  const app = await serve({ files: { 'notes.txt': 'A note' }, respond: () => 'Pears.' })
  const root = await app.run('Apples')
  const [prompt, reply] = await app.log(root.id)
  await app.client.call('PATCH /steps/:step', { params: { step: reply.id }, body: { alias: 'Café' } })
  const { show } = await inspect(page, app, root.run, root.id)
  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.type('cafe')
  await expect(page.getByRole('option', { name: /Café/ })).toBeVisible()
  await page.getByRole('combobox').fill('apples "apples"')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(new RegExp(`step=${prompt.id}`))

  await show('Files')
  await button(page, 'notes.txt').click()
  await page.reload()
  await expect(page.getByRole('tabpanel')).toContainText('A note')
  await page.goto(`${app.urlOf(root.run)}&step=${reply.id}`)
  await expect(page.getByRole('tab', { name: 'Transcript' })).toHaveAttribute('aria-selected', 'true')
  await page.goBack()
  await expect(page.getByRole('tabpanel')).toContainText('A note')
  await page.goBack()
  await expect(button(page, 'notes.txt')).toBeVisible()
})

test('Mod+Z undoes nothing after a delete and asks before an apply, and its toast stays with its run', async ({
  page,
  serve,
}) => {
  const app = await serve({
    files: { state: 'old' },
    respond: scripted({ Write: [write('new'), 'Done.'] }, () => 'Done.'),
  })
  const other = await app.run('Other')
  const root = await app.run('Begin')
  const [kept] = await app.fork(root.id, ['Write'])
  await app.fork(root.id, ['Unwanted'])
  await inspect(page, app, root.run, root.id)
  await button(page, 'Actions for Unwanted').click()
  await page.getByRole('menuitem', { name: 'Delete' }).click()
  await button(page, 'Delete the branch').click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(notices(page)).toContainText('Deleting “Unwanted” cannot be undone.')
  await expect(tip(page, 'Write')).toBeVisible()

  const inFolder = () => readFileSync(join(app.project, 'state'), 'utf8')
  await app.client.call('POST /steps/:step/apply', { params: { step: kept.id }, body: {} })
  await page.keyboard.press('ControlOrMeta+z')
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText(['state'])
  await expectAccessible(page)
  expect(inFolder()).toBe('new')
  await button(page, 'Undo in 1 file').click()
  await expect(notices(page)).toContainText('taken out of your folder')
  expect(inFolder()).toBe('old')

  await inspect(page, app, other.run, other.id)
  await expect(tip(page, 'Other')).toBeVisible()
  expect(await notices(page).textContent()).toBe('')
})

test('a dialog about a run closes when Back leaves that run', async ({ page, serve }) => {
  const app = await serve({ files: { state: 'old' } })
  const other = await app.run('Other')
  const root = await app.run('Begin')
  await inspect(page, app, other.run, other.id)
  await inspect(page, app, root.run, root.id)
  await expect(tip(page, 'Begin')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.type('Run a check on the selected')
  await page.getByRole('option', { name: /Run a check on the selected/ }).click()
  await expect(page.getByRole('dialog', { name: /check/i })).toBeVisible()
  await page.goBack()
  await expect(tip(page, 'Other')).toBeVisible()
  await expect(page.getByRole('dialog')).toHaveCount(0)
})

test('a command goes on from the one that was kept, and one that wrote nothing cannot be kept', async ({
  page,
  serve,
}) => {
  const app = await serve({ files: { state: 'old' } })
  const root = await app.run('Begin')
  await inspect(page, app, root.run, root.head)
  await page.keyboard.press('!')
  const command = page.getByRole('textbox', { name: 'Command' })
  await command.fill('echo kept > state')
  await command.press('Enter')
  await button(page, 'Keep as a step').click()
  await expect(page.getByRole('dialog')).toContainText('Kept as step 3')
  await command.fill('tr a-z A-Z < state')
  await command.press('Enter')
  await expect(page.getByRole('dialog')).toContainText(/KEPT.*It wrote nothing/s)
  await expect(button(page, 'Keep as a step')).toHaveCount(0)
})

import { call, gate, httpError, say, scripted } from '@anabranch/testkit'
import { lane, tip } from './graph-page.ts'
import { branchesOf, inspect, PIXEL, paste } from './inspector.fixture.ts'
import { expect, expectAccessible, test } from './support/test.ts'

test('a running branch streams, is steered, and is continued with an image', async ({ page, serve }) => {
  const pause = gate()
  const app = await serve({
    respond: scripted({
      Begin: [[say('First **half**', pause, ' and the rest.'), call('glob', { pattern: '*' })]],
      Hurry: ['Hurried.'],
      Look: ['Seen.'],
    }),
  })
  const root = await app.startRun('Begin')
  const { composer, transcript } = await inspect(page, app, root.run, root.id)
  const message = composer.getByRole('textbox', { name: 'Message' })
  await expect(transcript.getByRole('strong')).toHaveText('half')
  await expect(composer.getByRole('radio', { name: 'Steer' })).toBeChecked()

  await message.fill('Hurry')
  await message.press('ControlOrMeta+Enter')
  await expect(transcript).toContainText('Not read yet')
  await expect(message).toHaveValue('')
  await message.fill('Look')
  pause.open()
  await expect(transcript).toContainText('Hurried.')
  await expect(transcript.getByText('First half and the rest.')).toHaveCount(1)
  await expect(message).toBeFocused()

  await paste(message, { png: PIXEL })
  await expect(composer.getByRole('img', { name: 'Attachment 1' })).toBeVisible()
  await composer.getByRole('button', { name: 'Send' }).click()
  await expect(transcript).toContainText('Seen.')
  await expect(transcript.getByRole('img', { name: 'Attachment' })).toHaveJSProperty('naturalWidth', 1)

  app.model.respond = () => httpError(400)
  await message.fill('Again')
  await composer.getByRole('button', { name: 'Send' }).click()
  await expect(transcript.getByRole('alert')).toContainText('400')
  app.model.respond = () => 'Recovered.'
  await composer.getByRole('button', { name: 'Resume' }).click()
  await expect(transcript).toContainText('Recovered.')
})

test('a pasted list becomes variants, which survive a reload and fork from the keyboard', async ({
  page,
  serve,
}) => {
  const app = await serve({
    respond: scripted({ Begin: [call('glob', { pattern: '*' })] }, ({ prompt }) => `Did: ${prompt}`),
  })
  const root = await app.run('Begin')
  const steps = await app.log(root.id)
  const { composer, transcript, variant } = await inspect(page, app, root.run, steps[2].id)
  await expect(composer).toContainText('inherits 3 steps')

  await page.keyboard.press('f')
  await expect(variant(1)).toBeFocused()
  await paste(variant(1), { text: '1. Use a map\n2. Use a set\n' })
  await composer.getByRole('button', { name: 'Add a variant' }).press('Enter')
  await page.keyboard.type('Use a list')
  await page.reload()
  await expect(variant(3)).toHaveValue('Use a list')
  await expect(composer.getByRole('button', { name: 'Fork 3 branches' })).toBeVisible()
  await expectAccessible(page)

  await variant(3).press('ControlOrMeta+Enter')
  await expect(transcript).toContainText('Did: Use a map')
  expect((await branchesOf(app, root.run)).slice(1)).toMatchObject(
    ['Use a map', 'Use a set', 'Use a list'].map((instruction) => ({ instruction, forkedFrom: steps[2].id })),
  )
  await expect(transcript.getByRole('article', { name: 'Step 1,' })).toBeHidden()
  await transcript.getByRole('button', { name: '3 inherited steps' }).click()
  await expect(transcript.getByRole('article', { name: 'Step 1,' })).toContainText('Begin')
})

test('a fork needs an instruction only after a final reply, and best of N opens the comparison', async ({
  page,
  serve,
}) => {
  const app = await serve()
  const root = await app.run('Begin')
  const [prompt, reply] = await app.log(root.id)
  const { composer } = await inspect(page, app, root.run, reply.id)
  await composer.getByRole('button', { name: 'Fork 1 branch' }).click()
  await expect(composer.getByRole('alert')).toContainText('The turn ended')

  await inspect(page, app, root.run, prompt.id)
  await expect(composer).toContainText('inherits 1 step')
  await composer.getByRole('spinbutton', { name: 'Forks of each' }).fill('3')
  await composer.getByRole('button', { name: 'Add a check' }).click()
  await page.getByLabel('Check command').fill('true')
  await page.getByLabel('Times to run it').fill('2')
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await composer.getByRole('button', { name: /^Model/ }).click()
  await page.getByLabel('Find a model').fill('local-model')
  await page.keyboard.press('Enter')
  await composer.getByRole('button', { name: 'Fork best of 3' }).click()

  await expect(page).toHaveURL(/compare=b\w+,b\w+,b\w+$/)
  const fork = { instruction: null, options: { check: 'true', repeat: 2 }, model: { model: 'local-model' } }
  expect((await branchesOf(app, root.run)).slice(1)).toMatchObject([fork, fork, fork])
})

test("the demo's suggestions name the lanes that they make", async ({ page, serve }) => {
  const app = await serve({ env: { ANTHROPIC_API_KEY: '' } })
  const root = await app.rest(await app.client.call('POST /demo'))
  const labels = (await app.client.call('GET /demo')).forks.slice(0, 2).map(({ label }) => label)
  const { composer } = await inspect(page, app, root.run, root.id)
  for (const name of labels) await composer.getByRole('button', { name, exact: true }).click()
  await composer.getByRole('button', { name: 'Fork 2 branches' }).click()
  await expect
    .poll(async () => (await branchesOf(app, root.run)).slice(1).map(({ label }) => label))
    .toEqual(labels)
})

for (const reducedMotion of ['reduce', 'no-preference']) {
  test(`new forks all come into view, with motion set to ${reducedMotion}`, async ({ page, serve }) => {
    const pause = gate()
    const app = await serve({ respond: scripted({ Use: [say('Working', pause, '.')] }, () => 'Done.') })
    const root = await app.run('Begin')
    await app.fork(root.id, ['Earlier'])
    await page.emulateMedia({ reducedMotion })
    const { variant } = await inspect(page, app, root.run, root.head)
    const labels = ['Use a map', 'Use a set', 'Use a list']
    await paste(variant(1), { text: labels.map((label) => `- ${label}`).join('\n') })
    const undoSplit = page.getByRole('button', { name: 'Keep as one' })
    await expect(undoSplit).toBeVisible()
    await variant(3).press('ControlOrMeta+Enter')
    await expect(tip(page, labels[0])).toBeVisible()
    expect(await undoSplit.count()).toBe(0)
    for (const label of labels) {
      await expect(tip(page, label)).toBeInViewport({ ratio: 0.99 })
      await expect(lane(page, label)).toBeInViewport()
    }
    pause.open()
  })
}

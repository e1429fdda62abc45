import { call, say, scripted, startModelServer } from '@anabranch/testkit'
import { expectState, tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const KEY = 'sk-pasted-on-the-first-run'

test('a first run takes a pasted key, refuses a wrong one, and never shows it again', async ({
  page,
  serve,
}) => {
  const app = await serve({ apiKey: KEY, env: { ANTHROPIC_API_KEY: '' }, mayReject: true })
  const answers = []
  page.on('response', (response) => {
    if (response.url().includes('/api/models')) answers.push(response.text().catch(() => ''))
  })
  await page.goto(app.url)
  const connect = page.getByRole('region', { name: 'Connect a model' })
  await expect(connect).toContainText('billed separately from a Claude subscription')

  await connect.getByLabel('Anthropic API key').fill('sk-mistyped')
  await connect.getByRole('button', { name: 'Save key' }).click()
  await expect(connect.getByRole('alert')).toContainText('refused the API key')
  await connect.getByLabel('Anthropic API key').fill(KEY)
  await connect.getByRole('button', { name: 'Save key' }).click()
  await expect(connect).toBeHidden()

  await page.getByRole('button', { name: 'Model: Opus 5.6' }).click()
  await expect(page.getByRole('option').first()).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('option', { name: /^Sonnet 5\.6/ }).click()
  await page.getByRole('textbox', { name: 'Task' }).fill('Say hello')
  await page.getByRole('button', { name: /^Start/ }).click()
  await expectState(page, 'Say hello', 'done')
  expect(app.model.requests).toMatchObject([{ key: KEY, model: 'claude-sonnet-5-6' }])
  expect((await Promise.all(answers)).join()).not.toContain(KEY)
})

test('settings connect a local server, whose cost is unknown until it has a price', async ({
  page,
  serve,
}) => {
  const local = await startModelServer({ respond: () => 'Hello.', apiKey: null })
  const app = await serve({ env: { ANTHROPIC_API_KEY: '' }, mayReject: true })
  await page.goto(app.url)
  await page.getByRole('button', { name: /^Use Ollama/ }).click()
  const settings = page.getByRole('dialog', { name: 'Settings' })
  await settings.getByLabel('Server address').fill(local.openaiUrl)
  await settings.getByLabel('Custom headers').fill('X-Team: blue')
  await settings.getByRole('button', { name: 'Test connection' }).click()
  await expect(settings.getByRole('status')).toContainText('Connected')
  await settings.getByRole('button', { name: /^local-model/ }).click()
  await expectAccessible(page)
  await settings.getByRole('button', { name: 'Save' }).click()
  await expect(settings).toBeHidden()

  await page.goto(app.urlOf((await app.run('Say hello')).run))
  await page.getByRole('button', { name: 'cost unknown', exact: true }).click()
  await page.getByRole('button', { name: 'Enter a price' }).click()
  await settings.getByLabel('Input').fill('0')
  await settings.getByLabel('Output').fill('1000')
  await settings.getByLabel('Longest reply').fill('3000')
  await settings.getByRole('button', { name: 'Save' }).click()
  await expect(page.getByText('Saved for local-model.')).toBeVisible()

  expect((await app.run('Say hello')).costUsd).toBe(0.002)
  expect(local.requests.map(({ protocol }) => protocol)).toEqual(['openai', 'openai'])
  expect(local.requests[1]).toMatchObject({ headers: { 'x-team': 'blue' }, body: { max_tokens: 3000 } })
  await local.close()
})

test('the header and the composer show what a run cost, what forks will, and what the cache saved', async ({
  page,
  serve,
}) => {
  const app = await serve()
  const base = await app.run(`Read this\n${'abcd'.repeat(100_000)}`, { options: { budgetUsd: 5 } })
  await page.goto(`${app.urlOf(base.run)}&step=${base.head}`)
  const cost = page.getByTitle('Cost and budget')
  await expect(cost).toHaveText(/^\$0\.5\d of \$5\.00$/)
  await page.getByRole('button', { name: /10\d,\d{3} tokens in context/ }).click()
  await expect(page.getByRole('dialog', { name: 'Context' })).toBeVisible()
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  await page.keyboard.press('f')
  await expect(page.getByText(/about \$0\.02 to start, against \$0\.4\d uncached/)).toContainText(
    'Cache warm',
  )
  await page.getByRole('button', { name: 'Model: Opus 5.6' }).click()
  await page.getByRole('option', { name: /^Sonnet 5\.6/ }).click()
  await expect(page.getByText(/Another model cannot read the 10\dk cached tokens/)).toBeVisible()

  await app.fork(base.id, ['One', 'Two', 'Three'])
  await expect(cost).toHaveText(/^\$0\.5\d of \$5\.00cache saved \$1\.0\d$/)
  await cost.click()
  await page.getByLabel('Keep the cache for').selectOption('1h')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await expect(page.getByLabel('Keep the cache for')).toBeHidden()
  expect((await app.client.call('GET /runs', {}))[0].options).toMatchObject({ cacheTtl: '1h', budgetUsd: 5 })
})

const WAYS_TO_RAISE = [
  ['its card', (page) => tip(page, 'Work').getByRole('button', { name: 'Raise budget' })],
  ["the run's options", (page) => page.getByRole('button', { name: 'Run options' })],
]

for (const [place, opener] of WAYS_TO_RAISE) {
  test(`a branch that reaches its budget goes on once it is raised from ${place}`, async ({
    page,
    serve,
  }) => {
    const costly = [say('abcd'.repeat(2000)), call('glob', { pattern: '*' })]
    const app = await serve({ respond: scripted({ Work: [costly, 'Finished.'] }) })
    const { run } = await app.run('Work', { options: { budgetUsd: 0.04 } })
    await page.goto(app.urlOf(run))
    await expect(tip(page, 'Work')).toContainText('of its $0.04 budget')
    await expect(page.getByRole('button', { name: 'Raise budget' })).toHaveCount(2)
    await expect(page.getByText('anabranch budget')).toHaveCount(0)

    await opener(page).click()
    await page.getByLabel('Budget in dollars').fill('1')
    await expectAccessible(page)
    await page.getByRole('button', { name: /^Save/ }).click()
    await expectState(page, 'Work', 'done')
    await expect(page.getByTitle('Cost and budget')).toContainText('of $1.00')
  })
}

import { call, gate, say, scripted } from '@anabranch/testkit'
import { cell, compareUrl, comparison, row } from './compare-page.ts'
import { CHECK, shop, write } from './compare-shop.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const order = (page) => comparison(page).getByRole('columnheader').getByRole('heading')

test('shows outcomes and files side by side, sorts them, and merges ticked files in one go', async ({
  page,
  serve,
}) => {
  const { app, root, forks } = await shop(serve)
  await page.goto(compareUrl(app, forks))

  await expect(cell(page, 'Instruction', 'batch')).toHaveText('Batch the queries')
  await expect(cell(page, 'Verdict', 'cache')).toContainText('Failed its check')
  await expect(cell(page, 'Check', 'cache')).toContainText('exit 1')
  await expect(cell(page, 'Own cost', 'join')).toContainText('$')
  await expect(cell(page, 'Answer', 'batch')).toContainText('One query loads every price')
  await expect(row(page, 'total.js')).toContainText('overlap')
  await expect(cell(page, 'against the fork point', 'join').locator('ins')).toContainText('db.cartTotal')
  await expect(cell(page, 'bench.js', 'cache')).toHaveText('same as batch')
  await expect(cell(page, 'bench.js', 'join')).toHaveText('unchanged')
  await expect(row(page, 'bench.js')).not.toContainText('overlap')
  await expect(cell(page, 'Existing tests', 'join')).toHaveText('Changed test/total.test.js')
  await expect(cell(page, 'Existing tests', 'batch')).toHaveText('untouched')
  await expectAccessible(page)

  await page.getByLabel('Sort').selectOption('Best first')
  await expect(order(page)).toHaveText(['batch', 'join', 'cache'])
  await page.getByRole('checkbox', { name: 'Pick total.js from join' }).press('Space')
  await page.getByRole('checkbox', { name: 'Pick bench.js from batch' }).check()
  await page.reload()
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(2)
  await page.keyboard.press('m')
  await page
    .getByRole('dialog', { name: /^Merge / })
    .getByRole('button', { name: /^Merge/ })
    .click()

  const merged = () =>
    app.client.call('GET /steps/:step/changes', { params: { step: root.id }, query: { against: 'start' } })
  await expect
    .poll(async () => (await merged()).files.map(({ path }) => path))
    .toEqual(['bench.js', 'total.js'])
  expect((await merged()).files[1].hunks[0].lines.join()).toContain('db.cartTotal')
})

test('twelve tries keep streaming, and are ranked as they end', async ({ page, serve }) => {
  const [early, late] = [gate(), gate()]
  let tries = 0
  const respond = scripted({
    Look: ['Seen.'],
    Try: [
      () => write('state', tries++ === 5 ? 'good' : 'bad'),
      ({ body }) =>
        say('Half way', JSON.stringify(body.messages).includes('"good"') ? late : early, ' and done.'),
    ],
  })
  const app = await serve({ files: { state: 'none' }, respond })
  const root = await app.run('Look')
  const forks = await app.startFork(root.id, ['Try'], { count: 12, options: { check: 'grep -q good state' } })
  await page.goto(compareUrl(app, forks))

  await expect(row(page, 'Answer').getByText('Half way')).toHaveCount(12)
  await expect(row(page, 'Verdict')).not.toContainText('Rank')
  early.open()
  await expect(row(page, 'Verdict').getByText('Failed')).toHaveCount(11)
  await expect(row(page, 'Verdict').getByRole('cell').last()).toContainText('Writing')
  late.open()
  await expect(row(page, 'Verdict').getByRole('cell').first()).toHaveText(/Done\s*Rank 1$/)
  await expect(row(page, 'Answer').getByRole('cell').first()).toHaveText('Half way and done.')

  await page.getByRole('navigation', { name: 'Columns' }).getByRole('button').last().press('Enter')
  await expect(order(page).last().getByRole('button')).toBeFocused()
  await expect(order(page).last()).toBeInViewport()
  await expect(row(page, 'Verdict').getByRole('rowheader')).toBeInViewport()
})

test('diffs two directly, and shows transcripts and prose side by side, by keyboard', async ({
  page,
  serve,
}) => {
  const { app, forks } = await shop(serve)
  await page.goto(compareUrl(app, forks))
  await expect(page.getByRole('heading', { name: 'Compare 3 branches' })).toBeFocused()

  await page.keyboard.press('2')
  await page.getByLabel('To', { exact: true }).selectOption('join')
  const answers = page.getByRole('region', { name: 'Answers, word by word' })
  await expect(answers.locator('del')).toHaveText(['query', '9'])
  await expect(answers.locator('ins')).toHaveText(['join', '6'])
  const total = page.getByRole('region', { name: 'Changes to total.js' })
  await expect(total.locator('ins')).toContainText('db.cartTotal')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Swap the two' }).press('Enter')
  await expect(total.locator('del')).toContainText('db.cartTotal')

  await page.keyboard.press('3')
  const transcript = page.getByRole('region', { name: 'Transcript of cache' })
  await expect(transcript).toContainText('inherited steps')
  await expect(transcript).toContainText('Cache the prices')
  await expect(transcript).not.toContainText('Review the checkout')
  await expectAccessible(page)

  await page.keyboard.press('4')
  await expect(page.getByRole('region', { name: 'Text of cache' }).locator('strong')).toHaveText('60 s')
  await page.getByLabel('Text to read').selectOption('NOTES.md')
  await expect(page.getByRole('region', { name: 'Text of cache' }).getByRole('heading')).toHaveText('Expiry')
  await expect(page.getByRole('region', { name: 'Text of join' })).toHaveText('This branch has no such file.')
  await expectAccessible(page)

  await page.getByRole('button', { name: 'Combine into one' }).press('Enter')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(cell(page, 'Answer', 'combined')).toHaveText('One version of all three.')
})

test('repeats a check on every branch and on the fork point', async ({ page, serve }) => {
  const { app, forks } = await shop(serve)
  await page.goto(compareUrl(app, forks))

  await page.getByRole('button', { name: 'Run check on all' }).press('Enter')
  await expect(page.getByLabel('Check command')).toHaveValue(CHECK)
  await expectAccessible(page)
  await page.getByLabel('Check command').fill('test -e bench.js')
  await page.getByLabel('Times to run it').fill('3')
  await page.keyboard.press('Enter')

  await expect(page.getByRole('region', { name: 'Checks' })).toContainText('passed at 2 of 4 steps')
  await expect(cell(page, 'Check', 'cache')).toHaveText(/^exit 1.*test -e bench.js3 of 3 passed$/)
  await expect(cell(page, 'Check', 'join')).toContainText('0 of 3 passed')
  await expect(row(page, 'Check').getByRole('rowheader')).toContainText(
    'test -e bench.js at the fork point 0 of 3 passed',
  )
})

test('finds the step that broke a branch, and marks the checked steps in the graph', async ({
  page,
  serve,
}) => {
  const { app, forks } = await shop(serve)
  const requests = app.model.requests.length
  const culprit = (await app.log(forks[1].id)).findLast(
    ({ kind, name }) => kind === 'tool' && name.includes('total.js'),
  )
  const checks = page.getByRole('region', { name: 'Checks' })
  await page.goto(compareUrl(app, forks))

  await page.getByRole('button', { name: 'Find the step that broke it' }).press('Enter')
  await expect(checks).toContainText(`first fails at step ${culprit.depth}, “${culprit.name}”`)
  await expectAccessible(page)
  await page.reload()
  await checks.getByRole('button', { name: 'Show the step' }).press('Enter')

  await expect(page).toHaveURL(new RegExp(`step=${culprit.id}`))
  await expect(
    page.locator(`[data-step="${culprit.id}"]`).getByRole('img', { name: 'Check failed' }),
  ).toBeVisible()
  await expect(page.getByRole('img', { name: 'Check passed' }).first()).toBeVisible()
  expect(app.model.requests).toHaveLength(requests)
})

test('bisects from the palette, says when no step is to blame, and stops', async ({ page, serve }) => {
  const app = await serve({ respond: scripted({ Work: [write('a', '1'), 'Done.'] }) })
  const { run } = await app.run('Work')
  const checks = page.getByRole('region', { name: 'Checks' })
  await page.goto(app.urlOf(run))
  await expect(page.getByRole('article', { name: /^Tip of/ })).toBeVisible()

  async function bisect(command) {
    await page.keyboard.press('ControlOrMeta+k')
    await page.getByRole('dialog').getByRole('combobox').fill('bisect')
    await page.getByRole('option', { name: /broke it/ }).click()
    await page.getByLabel('Check command').fill(command)
    await page.keyboard.press('Enter')
    await expect(page.getByRole('dialog')).toBeHidden()
  }

  await bisect('true')
  await expect(checks).toContainText('passes at the head')
  await bisect('false')
  await expect(checks).toContainText('already fails at the start')
  await bisect('sleep 600')
  await checks.getByRole('button', { name: 'Stop' }).click()
  await expect(checks).toContainText('Stopped sleep 600')
  await checks.getByRole('button', { name: 'Dismiss' }).click()
  await expect(checks).toBeHidden()
})

test('a judge gives a reasoned ranking, marked as an opinion, which a restart keeps', async ({
  page,
  serve,
}) => {
  const { app, forks } = await shop(serve)
  await page.goto(compareUrl(app, forks))

  await page.getByRole('button', { name: 'Ask a judge' }).press('Enter')
  await page.getByLabel('What matters most').fill('Speed')
  await expectAccessible(page)
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(cell(page, 'Judge’s ranking', 'join')).toHaveText(/First choice\s*It is the fastest/)
  expect(app.model.requests.at(-1).prompt).toContain('What matters most: Speed')

  await app.stop()
  await app.start()
  await page.reload()
  await expect(row(page, 'Judge').first()).toContainText('a model’s opinion')
  await page.getByLabel('Sort').selectOption('Judge’s order')
  await expect(order(page)).toHaveText(['join', 'batch', 'cache'])
  await expectAccessible(page)

  await app.client.call('POST /branches/:branch/send', {
    params: { branch: forks[0].id },
    body: { prompt: 'Say more' },
  })
  await expect(cell(page, 'Judge’s ranking', 'batch')).toContainText('It has gone on since')
})

test('markup, escapes, a huge line, a binary file and hundreds of files show safely', async ({
  page,
  serve,
}) => {
  const bulk = [
    'head -c 1000000 /dev/zero | tr "\\0" x > a-long.txt',
    'head -c 9 /dev/zero > b.bin',
    'for n in $(seq 100 349); do echo $n > f$n; done',
  ]
  const respond = scripted({
    Look: ['Seen.'],
    Bulk: [call('bash', { command: bulk.join(';') }), '<img src=x onerror=alert(1)> \x1b[31mred שלום'],
    Talk: ['word '.repeat(60_000)],
  })
  const app = await serve({ respond })
  const root = await app.run('Look')
  await page.goto(compareUrl(app, await app.fork(root.id, ['Bulk', 'Talk'])))

  await expect(cell(page, 'Answer', 'Bulk')).toHaveText('<img src=x onerror=alert(1)> red שלום')
  await expect(cell(page, 'Answer', 'Talk').getByRole('button', { name: 'Show all' }).last()).toBeVisible()
  await expect(cell(page, 'against the fork point', 'Bulk')).toContainText('xxxx')
  await expect(cell(page, 'b.bin', 'Bulk')).toContainText('binary, new')
  await row(page, '152 more files').getByRole('button').click()
  await expect(row(page, '52 more files')).toBeVisible()
  await page.keyboard.press('2')
  await expect(page.getByText('too long and too different')).toBeVisible()
})

test('a link to branches that are gone leads back to the graph', async ({ page, serve }) => {
  const app = await serve()
  const branch = await app.run('Work')
  await page.goto(compareUrl(app, [branch, { id: 'bgone' }]))
  await expect(page.getByText('A comparison needs two branches')).toBeVisible()
  await page.getByRole('button', { name: 'Graph', exact: true }).click()
  await expect(page.getByRole('region', { name: 'Graph' })).toBeVisible()
})

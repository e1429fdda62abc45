import { call, gate, httpError, say, scripted } from '@anabranch/testkit'
import { dragOver, expectState, graphOf, lane, stepNode, tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const echo = (request) => `Answer to ${request.prompt}`
const named = (...labels) => labels.map((label) => ({ label, prompt: label }))
const write = (path) => call('write_file', { path, content: path })
const button = (scope, name) => scope.getByRole('button', { name, exact: true })

test('tip cards stream, stop, resume, retry and ask', async ({ page, serve }) => {
  const hold = gate()
  let failures = 0
  const app = await serve({
    respond: scripted(
      {
        slow: [say('First words', hold, ' and the rest.')],
        flaky: [() => (failures++ === 0 ? httpError(400) : 'Second time lucky.')],
        unsure: [call('finish', { verdict: 'blocked', summary: 'May I <b>break</b> v1?' })],
      },
      echo,
    ),
  })
  const root = await app.run('root', { label: 'root' })
  await page.goto(app.urlOf(root.run))
  await app.startFork(root.head, named('slow', 'flaky', 'unsure'))

  await expect(tip(page, 'slow')).toContainText('First words')
  await expectState(page, 'flaky', 'failed')
  await expect(tip(page, 'unsure')).toContainText('May I <b>break</b> v1?')
  await expect(page).toHaveTitle(/^\(1\) root/)
  await expectAccessible(page)

  await button(tip(page, 'slow'), 'Stop').click()
  await expectState(page, 'slow', 'stopped')
  hold.open()
  await button(tip(page, 'slow'), 'Resume').click()
  await expectState(page, 'slow', 'done')

  await button(tip(page, 'unsure'), 'Answer').click()
  await page.keyboard.type('yes')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(tip(page, 'unsure')).toContainText('Answer to yes')
  await expect(page).toHaveTitle(/^root/)

  await button(tip(page, 'flaky'), 'Retry').click()
  await expect(graphOf(page).getByRole('article').filter({ hasText: 'Second time lucky.' })).toBeInViewport()
})

test('a command is allowed once, always or for the run, or denied', async ({ page, serve }) => {
  const commands = ['echo one', 'echo two', 'echo three', 'echo three', 'echo four', 'echo five']
  const app = await serve({
    respond: scripted({ go: [...commands.map((command) => call('bash', { command })), 'Done.'] }),
  })
  const root = await app.run('go', { label: 'root', options: { autoApprove: false } })
  await page.goto(app.urlOf(root.run))

  async function answer(command, ...clicks) {
    await expect(tip(page, 'root').locator('pre')).toHaveText(command)
    await button(tip(page, 'root'), clicks[0]).click()
    if (clicks[1]) await page.getByRole('menuitem', { name: clicks[1] }).click()
  }
  await answer('echo one', 'Allow once')
  await answer('echo two', 'Deny')
  await answer('echo three', 'More ways to allow', 'Always allow')
  await answer('echo four', 'More ways to allow', 'Allow for this run')

  await expectState(page, 'root', 'done')
  const ran = (await app.log(root.id))
    .filter((step) => step.kind === 'tool')
    .map((step) => 'output' in step.detail)
  expect(ran).toEqual([true, false, true, true, true, true])
})

test('marked tip cards are dragged together, and their merge is drawn', async ({ page, serve }) => {
  const app = await serve({
    respond: scripted({ left: [write('l'), 'Left.'], right: [write('r'), 'Right.'] }, echo),
  })
  const root = await app.run('root', { label: 'root' })
  await app.fork(root.head, named('left', 'right'))
  await page.goto(app.urlOf(root.run))

  await dragOver(page, 'left', 'root')
  await page.keyboard.press('Escape')
  await page.mouse.up()
  await expect(page.getByText('Merge into root')).toBeHidden()

  await page.getByRole('checkbox', { name: 'Mark left' }).check()
  await tip(page, 'right')
    .getByText('Right.')
    .click({ modifiers: ['Shift'] })
  await dragOver(page, 'right', 'root')
  await expect(page.getByText('2 files merge cleanly')).toBeVisible()
  await page.mouse.up()
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Merge(?! the other)/ })
    .click()

  await expect(graphOf(page).locator('[data-edge=merge]')).toHaveCount(2)
  await page.reload()
  for (const label of ['left', 'right']) await expect(tip(page, label)).toContainText('Merged into root')
})

test('the keyboard alone moves, forks, compares and merges', async ({ page, serve }) => {
  const app = await serve({ respond: scripted({ xcm: [write('x'), 'Wrote x.'] }, echo) })
  const root = await app.run('root', { label: 'root' })
  await page.goto(app.urlOf(root.run))
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }

  await expectState(page, 'root', 'done')
  await press('ArrowUp')
  await expect(stepNode(page, 'Answer to root')).toBeFocused()
  await press('Backspace', 'f')
  await expect(page.getByRole('form', { name: 'Composer' }).getByRole('textbox').first()).toBeFocused()
  await page.keyboard.type('xcm')
  await press('ControlOrMeta+Enter')
  await expectState(page, 'xcm', 'done')
  await expect(page.getByRole('region', { name: 'Branch news' })).toHaveText('xcm: Done.')

  await press('Escape', 'x', 'ArrowLeft')
  await expect(button(page, 'root: Done')).toBeFocused()
  await press('x', 'c')
  await expect(page.getByRole('heading', { name: /Compare 2/ })).toBeVisible()
  await page.goBack()
  await expect(page.getByText('2 marked')).toBeVisible()

  await press('Escape', 'ArrowRight', 'm')
  await expect(page.getByRole('dialog').getByRole('button', { name: /^Merge(?! the other)/ })).toBeEnabled()
  await press('ControlOrMeta+Enter')
  await expect(tip(page, 'xcm')).toContainText('Merged into root')

  await press('?')
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Next branch that needs you')
  await expectAccessible(page)
})

test('the camera moves only when asked, and folds, markers, the minimap and Tidy find the way', async ({
  page,
  serve,
}) => {
  const reads = (count) => Array.from({ length: count }, () => call('glob', { pattern: '*' }))
  const [first, second] = [gate(), gate()]
  const app = await serve({
    respond: scripted(
      {
        root: [reads(9), 'Read.'],
        long: [
          [say('a', first), reads(24)],
          [say('b', second), reads(24)],
          call('finish', { verdict: 'blocked', summary: 'Which?' }),
        ],
      },
      echo,
    ),
  })
  const root = await app.run('root', { label: 'root' })
  const [early] = await app.fork(root.head, named('early'))
  await app.startFork(root.head, named('long'))
  await app.fork(early.head, named('nested'))
  await page.goto(app.urlOf(root.run))

  await button(page, '9 searches 9 steps').click()
  await stepNode(page, 'glob *').nth(2).hover()
  await expect(button(page, 'Fork from here')).toBeVisible()
  await button(page, 'Fold 9 steps').click()
  await expect(stepNode(page, 'glob')).toHaveCount(0)

  const place = await stepNode(page, 'Answer to early').boundingBox()
  await lane(page, 'long').getByRole('button').first().click()
  await expect(button(page, 'Follow')).toHaveAttribute('aria-pressed', 'true')
  await button(page, 'Follow').click()
  first.open()
  await second.reached
  await expect(tip(page, 'long')).toBeHidden()
  expect(await stepNode(page, 'Answer to early').boundingBox()).toEqual(place)

  await button(page, 'Follow').click()
  await expect(tip(page, 'long')).toBeInViewport()
  await page.mouse.move(100, 400)
  await page.mouse.wheel(0, -3000)
  await expect(button(page, 'Follow')).toHaveAttribute('aria-pressed', 'false')
  second.open()
  await button(page, 'long: needs you, below').click()
  await expect(tip(page, 'long')).toBeInViewport()

  await button(page, 'Minimap').click()
  await page.getByRole('img', { name: 'Minimap' }).click({ position: { x: 10, y: 10 } })
  await expect(tip(page, 'root')).toBeInViewport()
  await page.keyboard.press('n')
  await expect(tip(page, 'long')).toBeInViewport()

  await button(page, 'Fit the graph').click()
  await expect(graphOf(page).locator('[data-step]')).toHaveCount(0)
  const header = await lane(page, 'root').boundingBox()
  await page.mouse.click(header.x + 5, header.y + 400)
  await expect(tip(page, 'root')).toBeInViewport()

  const headers = page.getByRole('list', { name: 'Lanes' }).getByRole('listitem')
  await expect(headers).toHaveText([/root/, /early/, /long/, /nested/])
  await button(page, 'Tidy').click()
  await page.reload()
  await expect(headers).toHaveText([/root/, /early/, /nested/, /long/])
})

test('a selection lights its ancestry, the queue leads to a tip, and tips stream on as steps become lines', async ({
  page,
  serve,
}) => {
  const hold = gate()
  const app = await serve({
    respond: scripted(
      {
        slow: [say('First words', hold, ' and the rest.')],
        unsure: [call('finish', { verdict: 'blocked', summary: 'Which?' })],
      },
      echo,
    ),
  })
  const root = await app.run('root', { label: 'root' })
  const [early] = await app.fork(root.head, named('early', 'unsure'))
  await app.fork(early.head, named('nested'))
  await app.startFork(root.head, named('slow'))
  await page.goto(app.urlOf(root.run))

  const litForks = graphOf(page).locator('[data-ancestry=true] [data-edge=fork]')
  await stepNode(page, 'Answer to nested').click()
  await expect(litForks).toHaveCount(2)
  await button(page, '1 needs you').click()
  await page.getByRole('menuitem', { name: /unsure.*Which\?/ }).click()
  await expect(button(page, 'unsure: Blocked')).toHaveAttribute('aria-current', 'step')
  await expect(litForks).toHaveCount(1)

  for (const _ of ['80%', '64%']) await button(page, 'Zoom out').click()
  await expect(graphOf(page).locator('[data-step]')).toHaveCount(0)
  await lane(page, 'slow').getByRole('button').first().click()
  await expect(tip(page, 'slow')).toContainText('First words')
  hold.open()
  await expectState(page, 'slow', 'done')
  await expect(page.getByTitle('Actual size')).toHaveText('64%')
})

import { gate, say, scripted } from '@anabranch/testkit'
import { expectState, graphOf, stepNode, tip } from './graph-page.ts'
import { expect, test } from './support/test.ts'

const echo = (request) => `Answer to ${request.prompt}`

test('a lost connection comes back without a lost or doubled word', async ({ page, serve }) => {
  const [first, second, third] = [gate(), gate(), gate()]
  const app = await serve({
    respond: scripted({ talk: [say('one', first, ' two', second, ' three', third, '.')] }, echo),
  })
  // The test holds the page's end of the event stream, and so can cut it.
  await page.addInitScript(() => {
    const { fetch } = window
    window.fetch = (url, init) => {
      if (!String(url).includes('/api/events')) return fetch(url, init)
      if (window.unplugged) return Promise.reject(new TypeError('unplugged'))
      window.line = new AbortController()
      return fetch(url, { ...init, signal: window.line.signal })
    }
  })
  const root = await app.run('root', { label: 'root' })
  await app.startFork(root.head, [{ prompt: 'talk', label: 'talk' }])
  await page.goto(app.urlOf(root.run))
  const words = tip(page, 'talk').locator('[data-stream]')
  await expect(words).toHaveText('one')

  await page.evaluate('window.unplugged = true; line.abort()')
  await expect(page.getByText('The connection is lost.')).toBeVisible()
  first.open()
  await second.reached
  await app.fork(root.head, [{ prompt: 'missed', label: 'missed' }])
  await page.evaluate('window.unplugged = false')
  await expect(words).toHaveText('one two')
  await expectState(page, 'missed', 'done')
  second.open()
  await expect(words).toHaveText('one two three')

  await app.stop('SIGKILL')
  await expect(page.getByText('The connection is lost.')).toBeVisible()
  await app.start()
  await expectState(page, 'talk', 'interrupted')
  await expect(page.getByRole('button', { name: '1 needs you' })).toBeVisible()
  await expect(page.getByText('The connection is lost.')).toBeHidden()
})

test('hidden tabs leave the connections to the one in use, and catch up when shown', async ({
  page,
  serve,
}) => {
  const app = await serve({ respond: echo })
  const root = await app.run('root', { label: 'root' })
  const setHidden = (tab, hidden) =>
    tab.evaluate(`Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))`)
  const tabs = []
  while (tabs.length < 6) {
    const tab = await page.context().newPage()
    await tab.bringToFront()
    await tab.goto(`${app.url}&new`)
    await expect(tab.getByRole('region', { name: 'Recent runs' })).toContainText('1 branch')
    await setHidden(tab, true)
    tabs.push(tab)
  }

  await app.fork(root.head, ['more'])
  await setHidden(tabs[5], false)
  for (const tab of [tabs[0], tabs[5]])
    await expect(tab.getByRole('region', { name: 'Recent runs' })).toContainText('2 branches')
})

test('a fan-out that ends elsewhere notifies, and its run reopens showing what is new', async ({
  page,
  serve,
}) => {
  const hold = gate()
  const app = await serve({ respond: scripted({ later: [say('Late', hold, ' news.')] }, echo) })
  await page.addInitScript(() => {
    window.notified = []
    window.Notification = class {
      static permission = 'granted'
      static requestPermission = async () => 'granted'
      constructor(title, { body }) {
        window.notified.push(`${title}: ${body}`)
      }
    }
  })
  const root = await app.run('root', { label: 'root' })
  await page.goto(app.urlOf(root.run))
  await expectState(page, 'root', 'done')
  await page.getByRole('button', { name: 'More', exact: true }).click()
  await page.getByRole('menuitem', { name: /^Notify me/ }).click()
  await page.getByRole('button', { name: 'New run' }).click()
  await expect(page.getByRole('textbox', { name: 'Task' })).toBeVisible()

  await app.startFork(root.head, ['later one', 'later two'])
  await expect(page.getByText('2 running')).toBeVisible()
  hold.open()
  await expect.poll(() => page.evaluate('notified')).toEqual(['root: No branch is working any more.'])

  await page.getByRole('region', { name: 'Recent runs' }).getByRole('button').click()
  await expect(page.getByText('4 new steps in 2 branches')).toBeVisible()
  await expect(graphOf(page).getByRole('img', { name: 'New' })).toHaveCount(4)
  await page.getByRole('button', { name: 'Show', exact: true }).click()
  await expect(stepNode(page, 'later one')).toHaveAttribute('aria-current', 'step')
  await page.reload()
  await expect(stepNode(page, 'later one')).toHaveAttribute('aria-current', 'step')
  await expect(graphOf(page).getByRole('img', { name: 'New' })).toHaveCount(0)
})

test('at 1,024 pixels nothing spills, and the inspector keeps the width it was given', async ({
  page,
  serve,
}) => {
  const app = await serve({ respond: () => `שלום \u001b[31m${'x'.repeat(5000)}` })
  const root = await app.run(`A long title ${'that goes on '.repeat(20)}`, { label: 'root' })
  await page.setViewportSize({ width: 1024, height: 700 })
  await page.goto(app.urlOf(root.run))

  await expect(tip(page, 'root')).toBeInViewport({ ratio: 1 })
  await expect(tip(page, 'root')).not.toContainText('[31m')
  for (const name of ['More', '? keys'])
    await expect(page.getByRole('button', { name, exact: true })).toBeInViewport({ ratio: 1 })

  const width = async () => Math.round((await graphOf(page).boundingBox()).width)
  const before = await width()
  await page.getByRole('separator', { name: 'Resize the inspector' }).hover()
  await page.mouse.down()
  await page.mouse.move(before - 150, 300, { steps: 3 })
  await page.mouse.up()
  await expect.poll(width).toBeLessThan(before - 140)
  await page.reload()
  await expect.poll(width).toBeLessThan(before - 140)

  await page.getByRole('separator', { name: 'Resize the inspector' }).press('Home')
  await expect.poll(width).toBe(1024 - 340 - 1)
  await page.keyboard.press('ArrowLeft')
  await expect.poll(width).toBe(1024 - 372 - 1)
})

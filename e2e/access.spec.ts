import { call, scripted } from '@anabranch/testkit'
import { expect, expectAccessible, test } from './support/test.ts'

test('a run takes the suggested setup and hides a file, and its card offers a refused host', async ({
  page,
  serve,
}) => {
  const app = await serve({
    env: { ANABRANCH_RUNNER: '' },
    files: { 'package-lock.json': '{}', '.env': 'KEY=not-for-the-model' },
    respond: scripted({
      Fetch: [
        call('bash', { command: 'cat .env; curl -s http://docs.test/ >/dev/null' }),
        (request) => request.toolResults[0].text.split('\n')[0],
      ],
    }),
  })
  const { runner } = await app.client.call('GET /status')
  test.skip(!runner.sandboxed && !process.env.ANABRANCH_REQUIRE_SANDBOX, 'Only a sandbox refuses hosts.')
  await page.goto(app.url)
  await page.getByRole('textbox', { name: 'Task' }).fill('Fetch the docs')
  await page.getByRole('button', { name: 'Setup and access' }).click()
  await page.getByRole('button', { name: 'Use npm ci' }).click()
  await page.getByLabel('Hidden files').fill('.env')
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await expect(page.getByRole('button', { name: 'Access: setup, 1 hidden' })).toBeVisible()
  await page.getByRole('button', { name: 'Start', exact: true }).click()

  const tip = page.getByRole('article', { name: /^Tip of/ })
  await expect(tip).toContainText('KEY=[hidden: .env]')
  await tip.getByRole('button', { name: 'Allow docs.test' }).click()
  await expect(tip).not.toContainText('was refused')
  expect(await app.client.call('GET /runs')).toMatchObject([
    { options: { setup: 'npm ci', hide: ['.env'], allowHosts: ['docs.test'] } },
  ])

  const [{ id: run }] = await app.client.call('GET /runs')
  const steps = (await app.client.call('GET /runs/:run/branches', { params: { run } })).map(({ id }) => id)
  await app.client.call('POST /checks', { body: { steps, command: 'curl -sf http://check.test/' } })
  await expect(tip.getByRole('button', { name: 'Allow check.test' })).toBeVisible()
  await app.client.call('POST /execs', { body: { steps, command: 'curl -sf http://exec.test/' } })
  await expect(tip.getByRole('button', { name: 'Allow exec.test' })).toBeVisible()
})

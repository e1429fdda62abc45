import { call, scripted } from '@anabranch/testkit'
import { expect, expectAccessible, test } from './support/test.ts'

const SERVER =
  "require('net').createServer().listen(process.env.PORT ?? 3000, () => console.log('<b>listening</b>'))"

test("a service shows on its branch's tip card, with its log and Stop", async ({ page, serve }) => {
  const start = call('bash', {
    command: 'node server.cjs',
    background: true,
    name: 'web',
    ready: 'listening',
  })
  const app = await serve({
    files: { 'server.cjs': SERVER },
    respond: scripted({ Serve: [start, 'It is up.'] }),
  })
  const branch = await app.run('Serve')
  await page.goto(app.urlOf(branch.run))
  const services = page.getByRole('list', { name: 'Services' })
  await expect(services).toHaveText(/web\s*port \d+/)
  await services.getByRole('button', { name: /^web/ }).click()
  await expect(page.getByRole('dialog').locator('pre')).toHaveText('<b>listening</b>')
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await services.getByRole('button', { name: 'Stop web' }).click()
  await expect(services).toBeHidden()
  await expect.poll(async () => (await app.log(branch.id)).at(-1).name).toBe('You stopped web')
})

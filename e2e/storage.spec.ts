import { call, scripted } from '@anabranch/testkit'
import { expect, expectAccessible, test } from './support/test.ts'

test('the explorer shows what each run keeps, and drops the ignored files of old steps', async ({
  page,
  serve,
}) => {
  const build = call('bash', { command: 'head -c 3000000 /dev/urandom > bundle' })
  const app = await serve({
    files: { '.gitignore': 'bundle\n' },
    respond: scripted({ Build: [build, build, 'Built.'] }, 'Seen.'),
  })
  await app.run('Look around')
  await page.goto(app.urlOf((await app.run('Build twice')).run))
  await page.getByRole('button', { name: 'More' }).click()
  await page.getByRole('menuitem', { name: 'Disk use' }).click()
  const largest = page.getByRole('table', { name: 'Ignored files by run' }).getByRole('row').nth(1)
  await expect(largest).toContainText(/Build twice\s*6(\.\d+)? MB/)
  await largest.getByRole('button', { name: 'Trim Build twice' }).click()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Drop them' }).click()
  await expect(largest).toContainText(/Build twice\s*3(\.\d+)? MB/)
})

test('the figures add up when runs share ignored files', async ({ page, serve }) => {
  const build = call('bash', { command: 'head -c 1000000 /dev/urandom > built/bundle' })
  const app = await serve({
    files: { '.gitignore': 'built\n', 'built/library': Buffer.alloc(2_000_000, 1) },
    respond: scripted({ Build: [build, 'Built.'] }),
  })
  await app.run('Build')
  await page.goto(app.urlOf((await app.run('Build again')).run))
  await page.getByRole('button', { name: 'More' }).click()
  await page.getByRole('menuitem', { name: 'Disk use' }).click()
  const dialog = page.getByRole('dialog', { name: 'Disk use' })
  await expect(dialog).toContainText('Shared files and caches')
  const [, total] = await dialog.getByRole('definition').allTextContents()
  const parts = await dialog.getByRole('cell', { name: /^[\d.]+ MB$/ }).allTextContents()
  const sum = parts.reduce((sum, part) => sum + Number.parseFloat(part), 0)
  expect(sum).toBeCloseTo(Number.parseFloat(total), 0)
})

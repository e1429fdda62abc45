import { tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

test('keys enter a menu at its first item, and scroll a dialog that has no control', async ({
  page,
  serve,
}) => {
  const app = await serve()
  const root = await app.run('Begin')
  await page.setViewportSize({ width: 900, height: 400 })
  await page.goto(app.urlOf(root.run))
  await expect(tip(page, 'Begin')).toBeVisible()
  await page.getByRole('button', { name: 'More', exact: true }).press('Enter')
  await expect(page.getByRole('menuitem').first()).toBeFocused()
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await expect(page.getByRole('menu')).toBeHidden()

  await page.keyboard.press('?')
  await expect(page.getByRole('dialog').locator('div[tabindex="0"]')).toBeVisible()
  await expectAccessible(page)
})

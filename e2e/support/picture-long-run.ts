// Makes the manual's picture from the built app. Given a folder, it saves every width and theme there too.
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { chromium } from '@playwright/test'
import { tip } from '../graph-page.ts'
import { longRunOptions, recordLongRun } from '../long-run.ts'
import { startApp } from './app.ts'
import { findBrowser } from './browser.ts'

const [folder] = process.argv.slice(2)
const inShop = Object.entries(longRunOptions.files).map(([path, text]) => [`shop/${path}`, text])
const project = join(tempFolder(Object.fromEntries(inShop)), 'shop')
const app = await startApp({ ...longRunOptions, project, env: { ANABRANCH_RUNNER: undefined } })
const browser = await chromium.launch({ executablePath: findBrowser() })

async function commentOn(page, step) {
  const node = page.locator(`[data-step="${step.id}"]`)
  await node.click()
  await page.getByRole('tab', { name: 'Changes' }).click()
  await page.getByRole('button', { name: 'Comment on line 4', exact: true }).click()
  await page.getByRole('textbox', { name: /^Your comment/ }).fill('Keep one row for each line.')
  await node.hover()
  await page.getByRole('button', { name: 'Fork before' }).click()
  await page.getByText(/Cache (cold|warm)/).waitFor()
}

try {
  const { root, breaking, growTo } = await recordLongRun(app)
  for (const lanes of folder ? [1, 3, 8] : [3]) {
    if (lanes > 1) await growTo(lanes)
    for (const colorScheme of folder ? ['light', 'dark'] : ['light']) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, colorScheme })
      await page.goto(app.urlOf(root.run))
      await tip(page, root.label).waitFor()
      if (lanes === 3) await commentOn(page, breaking)
      await page.waitForTimeout(1000)
      if (folder) await page.screenshot({ path: join(folder, `${lanes}-${colorScheme}.png`) })
      if (lanes === 3 && colorScheme === 'light')
        await page.screenshot({ path: fileURLToPath(new URL('../../docs/explorer.png', import.meta.url)) })
      await page.close()
    }
  }
} finally {
  await browser.close()
  await app.close()
  removeTempFolders()
}

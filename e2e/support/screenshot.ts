// Makes the README's picture from the real app and its scripted demo: `npx tsx e2e/support/screenshot.ts`.
import { fileURLToPath } from 'node:url'
import { removeTempFolders } from '@anabranch/testkit'
import { chromium } from '@playwright/test'
import { dragOver } from '../graph-page.ts'
import { startApp } from './app.ts'
import { findBrowser } from './browser.ts'

const app = await startApp({ env: { ANTHROPIC_API_KEY: '', ANABRANCH_RUNNER: undefined } })
const browser = await chromium.launch({ executablePath: findBrowser() })
try {
  const root = await app.rest(await app.client.call('POST /demo'))
  const { forks } = await app.client.call('GET /demo')
  await app.fork(
    root.head,
    forks.filter(({ label }) => label !== 'intl'),
  )

  const page = await browser.newPage({
    viewport: { width: 1460, height: 940 },
    deviceScaleFactor: 1.5,
    reducedMotion: 'reduce',
  })
  await page.goto(app.urlOf(root.run))
  await dragOver(page, 'thousands', 'overview')
  await page.mouse.move(236, 700)
  await page
    .getByRole('status', { name: 'Dry run' })
    .getByText(/cleanly/)
    .waitFor()
  await page.screenshot({ path: fileURLToPath(new URL('../../docs/explorer.png', import.meta.url)) })
} finally {
  await browser.close()
  await app.close()
  removeTempFolders()
}

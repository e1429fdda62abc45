import { fileURLToPath } from 'node:url'
import { environmentFrom } from '@anabranch/core'
import { startServer } from '@anabranch/server'
import { type ModelServerOptions, removeTempFolders, startModelServer, tempFolder } from '@anabranch/testkit'
import { chromium, type Page } from '@playwright/test'
import { findBrowser } from '../../../../e2e/support/browser.ts'

/** The built explorer in Chromium, served from this process, with a scripted model. */
export async function openStage(respond: ModelServerOptions['respond'], home = tempFolder()) {
  const model = await startModelServer({ respond })
  const server = await startServer({
    home,
    environment: environmentFrom(model.env, null),
    runner: 'directory',
    port: 0,
    webRoot: fileURLToPath(new URL('../../../../dist/web', import.meta.url)),
  })
  if (!server) throw new Error('A new data folder had an owner.')
  const browser = await chromium.launch({ executablePath: findBrowser() })
  return {
    model,
    engine: server.engine,
    /** The explorer's address, to which `&run=…` can be added. */
    served: `${new URL(server.url).origin}/#token=${server.token}`,
    /** Each page has a profile of its own, so nothing is cached. */
    async inPage<T>(work: (page: Page) => Promise<T>): Promise<T> {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
      return work(page).finally(() => page.close())
    },
    async close() {
      await browser.close()
      await server.close()
      await model.close()
      removeTempFolders()
    },
  }
}

import { removeTempFolders } from '@anabranch/testkit'
import AxeBuilder from '@axe-core/playwright'
import { test as base, expect } from '@playwright/test'
import { startApp } from './app.ts'

export { expect }

/** Gives `serve(options)`, as `startApp`. The test fails if the page throws or the model server rejects a request. */
export const test = base.extend({
  serve: async ({ page }, use) => {
    const apps = []
    const pageErrors = []
    page.on('pageerror', (error) => pageErrors.push(error.stack ?? error.message))
    await use(async (options = {}) => {
      const app = await startApp(options)
      apps.push({ app, mayReject: options.mayReject })
      return app
    })
    for (const { app } of apps) await app.close()
    removeTempFolders()
    expect(pageErrors).toEqual([])
    expect(apps.flatMap(({ app, mayReject }) => (mayReject ? [] : app.model.rejections))).toEqual([])
  },
})

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze()
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(', ')}`)).toEqual([])
}

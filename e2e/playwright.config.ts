import { defineConfig } from '@playwright/test'
import { findBrowser } from './support/browser.ts'

export default defineConfig({
  // `npm run test:agents` installs what this one needs, and runs it with only loopback.
  testMatch: process.env.ANABRANCH_E2E === 'agents' ? 'agents.spec.ts' : /(?<!\/agents)\.spec\.ts$/,
  outputDir: '../test-results',
  // The limits only catch a hang.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findBrowser() },
  },
})

// Makes sure that the end-to-end tests have a browser.
import { spawnSync } from 'node:child_process'
import { findBrowser } from './browser.ts'

const run = (command, ...args) =>
  spawnSync(command, args, { stdio: 'inherit', timeout: 600_000 }).status === 0

if (!findBrowser()) run('npx', 'playwright', 'install', '--no-shell', 'chromium')
if (!findBrowser() && process.getuid?.() === 0 && run('apt-get', 'update', '-qq')) {
  run('apt-get', 'install', '-y', '-qq', 'chromium')
}
if (!findBrowser()) {
  console.error('The end-to-end tests need a browser, and none could be found or installed.')
  console.error('Install Chrome or Chromium, or set ANABRANCH_BROWSER to the path of one.')
  process.exit(1)
}

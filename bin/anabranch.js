#!/usr/bin/env node
import { existsSync } from 'node:fs'

const built = new URL('../dist/cli.js', import.meta.url)
if (!existsSync(built)) {
  console.error('Anabranch is not built yet.\nRun `npm run setup && npm run build` in its folder.')
  process.exit(1)
}
await import(built.href)

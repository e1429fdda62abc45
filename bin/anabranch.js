#!/usr/bin/env node
// Imports would load parts of these that no command needs.
const { existsSync } = process.getBuiltinModule('node:fs')
// From Node 22 on.
process.getBuiltinModule('node:module').enableCompileCache?.()

const built = new URL('../dist/cli.js', import.meta.url)
if (!existsSync(built)) {
  console.error('Anabranch is not built yet.\nRun `npm run setup && npm run build` in its folder.')
  process.exit(1)
}
await import(built.href)

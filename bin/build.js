// Builds the explorer and the command into dist/, unless nothing that goes into them has changed.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const stamp = join(root, 'dist/built-from')

function* sourcesIn(folder) {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    if (entry.name === 'node_modules' || /\.(test|fixture)\./.test(entry.name)) continue
    if (entry.isDirectory()) yield* sourcesIn(join(folder, entry.name))
    else yield join(folder, entry.name)
  }
}

const hash = createHash('sha256')
for (const path of [
  'package.json',
  'pnpm-lock.yaml',
  'tsconfig.json',
  ...sourcesIn('apps'),
  ...sourcesIn('packages'),
].sort()) {
  hash.update(`${path}\0`).update(readFileSync(join(root, path)))
}
const sources = hash.digest('hex')

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== sources) {
  console.error('Building Anabranch…')
  rmSync(join(root, 'dist'), { recursive: true, force: true })
  for (const app of ['apps/web', 'apps/cli']) {
    const args = [join(root, 'node_modules/vite/bin/vite.js'), 'build', app, '--logLevel', 'warn']
    const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: ['ignore', 2, 2] })
    if (status !== 0) process.exit(status ?? 1)
  }
  writeFileSync(stamp, sources)
}

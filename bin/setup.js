// Installs the workspace with the pinned pnpm, so that a fresh clone needs only Node and npm.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

// Where better-sqlite3 has to compile, the running Node's own headers save a download. Those that npm is set to may be another Node's.
const prefix = dirname(dirname(process.execPath))
const headers = existsSync(join(prefix, 'include/node/node.h')) ? { npm_config_nodedir: prefix } : {}

// Without --prefer-offline, npx asks the registry at every start, and offline it retries for over a minute.
const args = ['--yes', '--prefer-offline', packageManager, 'install', '--frozen-lockfile']
const { status, error } = spawnSync('npx', args, {
  cwd: root,
  stdio: 'inherit',
  env: { ...process.env, ...headers, ANABRANCH_SETTING_UP: '1' },
})
if (error) console.error(`Could not run npx: ${error.message}\nInstall Node 20.19 or later, with npm.`)
process.exit(status ?? 1)

import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, dirname, join } from 'node:path'
import { AnabranchError } from '@anabranch/core'
import type { Command } from 'commander'
import { printResult } from '../terminal/output.ts'

/** Runs the addon's own install script. `npm rebuild` would not: from npm 12 on it skips it, and reports success. */
function rebuild() {
  const folder = dirname(createRequire(import.meta.url).resolve('better-sqlite3/package.json'))
  const bin = dirname(process.execPath)
  // Where it has to compile, the running Node's own headers save a download.
  const headers = existsSync(join(bin, '../include/node/node.h')) && { npm_config_nodedir: dirname(bin) }
  const env = { ...process.env, ...headers, PATH: [bin, process.env.PATH].join(delimiter) }
  const { status, error } = spawnSync('npm', ['run', 'install'], {
    cwd: folder,
    env,
    stdio: ['ignore', 2, 2],
  })
  if (status !== 0) {
    throw new AnabranchError('missing-addon', "SQLite's native addon could not be downloaded or compiled.", {
      hint: `It needs npm and the right to write to ${folder}. Compiling also needs make, Python and a C++ compiler.`,
      kind: 'unavailable',
      cause: error,
    })
  }
  printResult({ folder }, () => `SQLite is ready for Node ${process.versions.node}.`)
}

export function addRebuildCommand(program: Command) {
  program
    .command('rebuild')
    .description(
      "download or compile SQLite's addon, after an install that ran no scripts or a change of Node",
    )
    .action(rebuild)
}

// Installs the pinned agents, and runs their tests. Where bubblewrap works, the tests have only loopback.
// With no argument it runs them all. `--browser` runs the explorer's alone, `--demo` makes the README's
// recording, and other arguments go to Vitest.
import { spawnSync } from 'node:child_process'
import { installPinnedAgents } from '../../packages/testkit/src/agents.ts'

const ISOLATION = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent']

function run(...args: string[]) {
  const env = { ...process.env, ANABRANCH_REQUIRE_AGENTS: '1', ANABRANCH_E2E: 'agents' }
  const canIsolate = spawnSync('bwrap', [...ISOLATION, 'true']).status === 0
  const { status } = canIsolate
    ? spawnSync('bwrap', [...ISOLATION, process.execPath, ...args], { stdio: 'inherit', env })
    : spawnSync(process.execPath, args, { stdio: 'inherit', env })
  if (status !== 0) process.exitCode = status ?? 1
}

installPinnedAgents()
const args = process.argv.slice(2)
const [first, ...rest] = args
if (first === '--demo') run('--import', 'tsx', 'e2e/support/record-demo.ts')
else if (first !== '--install' && first !== '--browser')
  run('node_modules/vitest/vitest.mjs', 'run', '--project', 'agents', ...args)
if (first === undefined || first === '--browser')
  run('node_modules/@playwright/test/cli.js', 'test', '-c', 'e2e', ...rest)

// Installs the pinned agents, and runs their tests. Where bubblewrap works, the tests have only loopback.
import { spawnSync } from 'node:child_process'
import { installPinnedAgents } from '../../packages/testkit/src/agents.ts'

installPinnedAgents()
const args = process.argv.slice(2)
if (args[0] !== '--install') {
  const isolation = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent']
  const canIsolate = spawnSync('bwrap', [...isolation, 'true']).status === 0
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'agents', ...args]
  const options = { stdio: 'inherit', env: { ...process.env, ANABRANCH_REQUIRE_AGENTS: '1' } } as const
  const { status } = canIsolate
    ? spawnSync('bwrap', [...isolation, process.execPath, ...vitest], options)
    : spawnSync(process.execPath, vitest, options)
  process.exitCode = status ?? 1
}

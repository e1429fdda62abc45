import type { RunnerInfo } from '@anabranch/core'
import type { Context } from './context.ts'
import { plainLauncher } from './directory/launch.ts'
import { directoryRunner } from './directory/runner.ts'
import type { Runner } from './runner.ts'
import type { BranchHosts } from './shell/host.ts'

export async function chooseRunner(
  context: Context,
  hosts: BranchHosts,
  _forced?: RunnerInfo['name'],
): Promise<{ runner: Runner; info: RunnerInfo }> {
  const info = { name: 'directory', sandboxed: false, reason: 'It is the only runner.', hint: null } as const
  return { runner: directoryRunner(context, plainLauncher(hosts)), info }
}

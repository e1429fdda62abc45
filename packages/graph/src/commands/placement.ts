import { AnabranchError, type Environment, podsOf } from '@anabranch/core'
import { isDependencyManifest } from '@anabranch/merge'
import type { Abilities, Placement } from '@anabranch/workspace'
import type { Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { LIMITS } from '../record/limits.ts'
import type { CommandOwner } from '../record/owner.ts'

/** Where a branch's processes run. */
export function placementOf(kernel: Kernel, owner: CommandOwner): Placement {
  const { image, workers, sendIgnored, setup: command } = optionsOf(kernel, owner)
  const setup = command
    ? { command, timeoutMs: LIMITS.setupTimeoutMs, isManifest: isDependencyManifest }
    : null
  return { image, pods: podsOf(workers), sendIgnored, setup }
}

export function abilitiesOf(kernel: Kernel, owner: CommandOwner): Abilities {
  const { image, workers } = optionsOf(kernel, owner)
  return image || workers ? { confinesFiles: true, privateNetwork: true } : kernel.workspace.can
}

/** How many of a branch's checks may run at once on its workers. Null where they would share this machine. */
export const checksAtOnce = (kernel: Kernel, owner: CommandOwner) =>
  kernel.workspace.checksAtOnce(placementOf(kernel, owner))

/** Throws if a variable that is bound for a cluster holds a model provider's key. */
export function checkNoKeys(values: Readonly<Record<string, string>>, environments: readonly Environment[]) {
  const keys = environments.flatMap(({ anthropic, openai }) =>
    [anthropic.apiKey ?? [], openai.apiKey ?? []].flat(),
  )
  const name = Object.keys(values).find(
    (name) => /^(ANTHROPIC|OPENAI)_(API_KEY|AUTH_TOKEN)$/.test(name) || keys.includes(values[name] ?? ''),
  )
  if (name === undefined) return
  throw new AnabranchError(
    'key-stays-here',
    `${name} holds a model provider's key, which is never sent to a cluster.`,
    {
      hint: 'Start a run without that --env, or without --workers.',
      kind: 'forbidden',
    },
  )
}

import { AnabranchError, type Environment, podsOf } from '@anabranch/core'
import { isDependencyManifest } from '@anabranch/merge'
import type { Placement } from '@anabranch/workspace'
import type { Rules } from './rules/rules.ts'

export const SETUP_TIMEOUT_MS = 30 * 60_000

/** Where a branch's processes run. */
export function placementOf({ image, workers, sendIgnored, setup: command }: Rules['options']): Placement {
  const setup = command ? { command, timeoutMs: SETUP_TIMEOUT_MS, isManifest: isDependencyManifest } : null
  return { image, pods: podsOf(workers), sendIgnored, setup }
}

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

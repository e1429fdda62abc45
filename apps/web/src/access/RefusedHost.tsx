import { allowsHost, type Branch, type RefusedHost as Refusal } from '@anabranch/core'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import type { RunGraph } from '../data/run-graph.ts'
import { currentGraph, useGraphPart } from '../state/open-run.ts'
import { ActionButton } from '../ui/Button.tsx'
import { showToast } from '../ui/toasts.ts'

/** How many recent steps are searched. It is small, since every card searches again at each new step. */
const STEPS_SEARCHED = 50

/**
 * The last host that was refused in the branch's present turn, and that is still not allowed. A step records those
 * of the agent's commands. `live` may be a check's, a service's or the user's own.
 */
function refusedHost({ run, steps }: RunGraph, branch: Branch, live?: Refusal): string | undefined {
  const allowed = [...(run.options.allowHosts ?? []), ...(branch.options.allowHosts ?? [])]
  if (branch.options.network ?? run.options.network) return undefined
  const hosts: (string | undefined)[] = []
  let step = steps.get(branch.head)
  for (
    let count = 0;
    step?.branch === branch.id && step.kind !== 'prompt' && count < STEPS_SEARCHED;
    count++
  ) {
    hosts.push(...(step.detail.notices ?? []).map(({ host }) => host))
    step = step.parent ? steps.get(step.parent) : undefined
  }
  if (live && live.at >= (step?.createdAt ?? 0)) hosts.unshift(live.host)
  return hosts.find((host) => host && !allowsHost(allowed, host))
}

async function allow({ run }: Branch, host: string) {
  const allowHosts = [...(currentGraph()?.run.options.allowHosts ?? []), host]
  await client.call('PATCH /runs/:run', { params: { run }, body: { options: { allowHosts } } })
  showToast(`This run may now reach ${host}. Tell the branch to try again.`)
}

export function RefusedHost({ branch }: { branch: Branch }) {
  const { data } = useApi('hosts', 'GET /runs/:run/refused-hosts', { params: { run: branch.run } })
  const live = data?.find((refusal) => refusal.branch === branch.id)
  const host = useGraphPart((graph) => refusedHost(graph, branch, live))
  if (!host) return null
  return (
    <p className="flex items-center justify-between gap-1.5 text-xs">
      {/* Never cut short: the end of a name says whose it is. */}
      <span className="min-w-0 wrap-anywhere text-attention">{host} was refused</span>
      <ActionButton size="small" aria-label={`Allow ${host}`} action={() => allow(branch, host)}>
        Allow
      </ActionButton>
    </p>
  )
}

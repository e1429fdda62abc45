import type { Branch } from '@anabranch/core'
import { client } from '../data/client.ts'
import { currentGraph } from '../data/graph.ts'

export const blockedByBudget = ({ result }: Branch) =>
  result?.reason?.code === 'budget-reached' || result?.reason?.code === 'step-limit-reached'

/** After a budget was raised. A branch that another budget still holds just stays blocked, at no cost. */
export async function resumeBlocked(): Promise<void> {
  const branches = [...(currentGraph()?.branches.values() ?? [])]
  const blocked = branches.filter((branch) => blockedByBudget(branch) && !branch.archived)
  await Promise.all(
    blocked.map(({ id }) =>
      client.call('POST /branches/:branch/resume', { params: { branch: id }, body: {} }),
    ),
  )
}

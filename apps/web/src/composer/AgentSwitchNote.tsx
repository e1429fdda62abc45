import { type AgentName, agentTitle } from '@anabranch/core'

/** Warns that a fork into another agent gets a translated conversation and a cold cache. */
export function AgentSwitchNote({ from, to }: { from: AgentName; to: readonly (AgentName | undefined)[] }) {
  const others = to.flatMap((agent = from) => (agent === from ? [] : agentTitle(agent)))
  if (others.length === 0) return null
  return (
    <p className="text-xs text-attention">
      {others.join(' and ')} will get a translated conversation, without its thinking, and a cold cache.
    </p>
  )
}

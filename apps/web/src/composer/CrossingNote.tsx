import { type AgentName, agentTitle } from '@anabranch/core'

/** Says which agents cannot take up `from`'s conversation as it is. */
export function CrossingNote({ from, to }: { from: AgentName; to: readonly (AgentName | undefined)[] }) {
  const others = to.flatMap((agent = from) => (agent === from ? [] : agentTitle(agent)))
  if (others.length === 0) return null
  return (
    <p className="text-xs text-attention">
      {others.join(' and ')} will get a translated conversation, without its thinking, and a cold cache.
    </p>
  )
}

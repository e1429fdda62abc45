import { type AgentName, agentTitle, EXTERNAL_AGENTS } from '@anabranch/core'
import { useApi } from '../data/queries.ts'
import { ErrorNote, Loading } from '../ui/states.tsx'

interface AgentChoicesProps {
  chosen: readonly AgentName[]
  onChange(agents: AgentName[]): void
  /** Whether several may be chosen, for a fork into each. */
  several?: boolean
}

/** The built-in agent, and the others as they are installed on the server's machine. */
export function AgentChoices({ chosen, onChange, several }: AgentChoicesProps) {
  const list = useApi('fresh', 'POST /agents/list', { body: {} })

  function pick(agent: AgentName) {
    const others = several ? chosen.filter((each) => each !== agent) : []
    onChange(chosen.includes(agent) && others.length > 0 ? others : [...others, agent])
  }

  const row = (agent: AgentName, fact: string, disabled = false) => (
    <label className="flex items-center gap-2 has-disabled:text-muted">
      <input
        type={several ? 'checkbox' : 'radio'}
        name="agent"
        className="accent-accent"
        checked={chosen.includes(agent)}
        disabled={disabled && !chosen.includes(agent)}
        onChange={() => pick(agent)}
      />
      <span className="flex-1">{agentTitle(agent)}</span>
      <span className="text-sm text-muted">{fact}</span>
    </label>
  )

  return (
    <>
      {row('builtin', 'with your API key')}
      {list.isPending && <Loading label="Looking for agents" />}
      <ErrorNote error={list.error} onRetry={list.refetch} />
      {list.data?.map(({ agent, version, isTested, problem }) => (
        <div key={agent}>
          {row(agent, version ? `${version}${isTested ? '' : ', untested'}` : 'not available', !version)}
          <p className="pl-5 text-sm text-muted">
            {problem
              ? `${problem.message} ${problem.hint}`
              : 'Your own program, with its sign-in and set-up.'}{' '}
            <a className="underline" href={EXTERNAL_AGENTS[agent].terms} target="_blank" rel="noreferrer">
              Terms
            </a>
          </p>
        </div>
      ))}
      {several && <p className="text-sm text-muted">Each variant is forked once for each agent.</p>}
    </>
  )
}

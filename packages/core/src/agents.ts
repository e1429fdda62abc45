import type { Fork } from './api/branches.ts'
import type { ModelSelection } from './api/inputs.ts'
import type { Branch } from './schemas/branch.ts'
import type { AgentName, ExternalAgent, Settings } from './schemas/settings.ts'
import { formatUsd } from './text.ts'

/** The agents that are programs of their own, which the user installs. */
export const EXTERNAL_AGENTS = {
  'claude-code': {
    title: 'Claude Code',
    command: 'claude',
    variable: 'ANABRANCH_CLAUDE_BIN',
    provider: 'anthropic',
    package: '@anthropic-ai/claude-code',
    testedVersion: '2.1.358',
    terms: 'https://code.claude.com/docs/en/legal-and-compliance',
  },
  codex: {
    title: 'Codex',
    command: 'codex',
    variable: 'ANABRANCH_CODEX_BIN',
    provider: 'openai',
    package: '@openai/codex',
    testedVersion: '0.177.3',
    terms: 'https://developers.openai.com/codex/app-server',
  },
} as const satisfies Record<ExternalAgent, unknown>

export const EXTERNAL_AGENT_NAMES = Object.keys(EXTERNAL_AGENTS) as ExternalAgent[]

export const agentOf = (settings: Pick<Settings, 'agent'>): AgentName => settings.agent ?? 'builtin'

export const agentTitle = (agent: AgentName) =>
  agent === 'builtin' ? 'Built-in agent' : EXTERNAL_AGENTS[agent].title

/** A branch or a run. */
type Spender = Pick<Branch, 'usage' | 'costUsd'> & { agent?: AgentName; hasExternalAgent?: true }

/** Another agent may run on a plan, so its dollars are only a list price. Codex tells none. */
export function formatSpend({ agent = 'builtin', hasExternalAgent, usage, costUsd }: Spender): string {
  if (agent === 'builtin' && !hasExternalAgent) return formatUsd(costUsd)
  if (costUsd !== null) return `${formatUsd(costUsd)} at list price`
  return `${(usage.input + usage.cacheRead + usage.cacheWrite + usage.output).toLocaleString('en-US')} tokens`
}

/** Such an agent keeps its system text and tools in its own log. An empty `model` is the agent's default. */
export const externalSettings = (agent: ExternalAgent, model = ''): Settings => ({
  agent,
  provider: EXTERNAL_AGENTS[agent].provider,
  model,
  system: '',
  tools: [],
})

/** A variant that names a model takes no part of the request's. */
function selectionOf(request: ModelSelection, variant: ModelSelection): ModelSelection {
  const { provider, model, effort } = variant.model || variant.provider ? variant : request
  return { agent: variant.agent ?? request.agent, provider, model, effort: variant.effort ?? effort }
}

/** Each variant with its agent and model. `who` names the one of those by which the variants differ. */
export function variantsOf(request: Fork) {
  const all = request.variants.map((variant) => ({ ...variant, selection: selectionOf(request, variant) }))
  const differs = (part: 'agent' | 'model') => new Set(all.map(({ selection }) => selection[part])).size > 1
  const [byModel, byAgent] = [differs('model'), differs('agent')]
  return all.map((variant) => {
    const { agent, model } = variant.selection
    return { ...variant, who: (byModel && model) || (byAgent && agent && agentTitle(agent)) }
  })
}

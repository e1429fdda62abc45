import type { AgentName, ExternalAgent, Settings } from './schemas/settings.ts'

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

/** Such an agent keeps its system text and tools in its own log. An empty `model` is the agent's default. */
export const externalSettings = (agent: ExternalAgent, model = ''): Settings => ({
  agent,
  provider: EXTERNAL_AGENTS[agent].provider,
  model,
  system: '',
  tools: [],
})

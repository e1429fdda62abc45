import { spawnSync } from 'node:child_process'
import { statfsSync } from 'node:fs'
import {
  EXTERNAL_AGENT_NAMES,
  EXTERNAL_AGENTS,
  type ExternalAgent,
  formatBytes,
  toAnabranchError,
} from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { printResult, table } from '../terminal/output.ts'

const LOW_BYTES = 1_000_000_000

/** Null for a program that is not installed. */
function versionOf(program: string): string | null {
  const { stdout } = spawnSync(program, ['--version'], { encoding: 'utf8', timeout: 10_000 })
  return /\d+\.\d+(\.\d+)?/.exec(stdout ?? '')?.[0] ?? null
}

/** Asks the program only for its version, and so cannot tell whether it is signed in. */
async function examineAgent(agent: ExternalAgent) {
  const { hasInstalledHooks, probeProgram } = await import('@anabranch/agents/launch')
  const { testedVersion, terms } = EXTERNAL_AGENTS[agent]
  const known = { agent, testedVersion, terms, recordsProject: hasInstalledHooks(agent, process.cwd()) }
  return probeProgram(agent, process.env).then(
    ({ path, version }) => ({ ...known, path, version, problem: null }),
    (error: unknown) => ({ ...known, path: null, version: null, problem: toAnabranchError(error).toJSON() }),
  )
}

type AgentFindings = Awaited<ReturnType<typeof examineAgent>>

function adviceOnAgent({ agent, version, testedVersion, problem }: AgentFindings) {
  const { title, variable } = EXTERNAL_AGENTS[agent]
  if (problem)
    return (
      (problem.code !== 'agent-not-found' || Boolean(process.env[variable])) &&
      `${problem.message} ${problem.hint}`
    )
  return (
    version !== testedVersion &&
    `${title} ${testedVersion} is the tested version, and its log may have changed in ${version}.`
  )
}

const describeAgent = ({ agent, version, path, recordsProject }: AgentFindings) => [
  EXTERNAL_AGENTS[agent].title,
  version ? `${version}, at ${path}${recordsProject ? '; this project records it' : ''}` : 'not found',
]

/** Asks no model server anything. */
async function examine() {
  const { client, environment } = await currentConnection()
  const [status, { offer }, settings] = await Promise.all([
    client.call('GET /status'),
    client.call('GET /status/offer'),
    client.call('GET /models/settings'),
  ])
  const { bavail, bsize } = statfsSync(status.home)
  const providers = (['anthropic', 'openai'] as const).flatMap((name) => {
    const { apiKey, baseUrl } = environment[name]
    if (apiKey || baseUrl) return [{ name, source: 'environment' }]
    return settings.connections[name].source === 'saved' ? [{ name, source: 'saved' }] : []
  })
  const programs = { node: process.versions.node, git: versionOf('git'), bash: versionOf('bash') }
  return {
    ...status,
    offer,
    platform: `${process.platform} ${process.arch}`,
    freeBytes: bavail * bsize,
    programs,
    providers,
    agents: await Promise.all(EXTERNAL_AGENT_NAMES.map(examineAgent)),
  }
}

type Findings = Awaited<ReturnType<typeof examine>>

function adviceFor({ runner, offer, programs, providers, freeBytes, agents }: Findings): string[] {
  const advice = [
    !runner.sandboxed &&
      'With no sandbox, commands have your rights and your network, so each waits for your approval.',
    offer,
    runner.hint && [runner.hint, ...(runner.commands ?? [])].join('\n    '),
    providers.length === 0 &&
      'Set ANTHROPIC_API_KEY, or connect a model server in the explorer. The demo and `anabranch record` need neither.',
    programs.git === null && 'Install git to use it inside a branch, and for `apply --git-branch`.',
    programs.bash === null && 'Install bash. Commands run in /bin/sh until then, and models write for bash.',
    ...agents.map(adviceOnAgent),
    freeBytes < LOW_BYTES &&
      'The disk is nearly full. Run `anabranch gc`, or set ANABRANCH_HOME to a folder on another.',
  ]
  return advice.filter((line) => typeof line === 'string')
}

function describe(findings: Findings): string {
  const { version, platform, home, freeBytes, runner, programs, providers } = findings
  const rows = [
    ['Anabranch', `${version}, on Node ${programs.node}, ${platform}`],
    ['Data folder', `${home} (${formatBytes(freeBytes)} free)`],
    ['Runner', `${runner.name}, ${runner.sandboxed ? 'in a sandbox' : 'with no sandbox'}`],
    ['', runner.reason],
    ['Git', programs.git ?? 'not found'],
    ['Bash', programs.bash ?? 'not found'],
    ...findings.agents.map(describeAgent),
    [
      'Models',
      providers.map(({ name, source }) => `${name} (${source})`).join(', ') || 'no server is set up',
    ],
  ]
  const advice = adviceFor(findings).map((line) => `- ${line}`)
  return `${table(rows)}\n\n${advice.join('\n') || 'Nothing needs attention.'}`
}

export function addDoctorCommands(program: Command) {
  program
    .command('doctor')
    .description(
      'explain the set-up: the runner and its sandbox, the data folder, the agents and the model servers',
    )
    .action(async () => {
      const findings = await examine()
      printResult({ ...findings, advice: adviceFor(findings) }, describe)
    })
}

// The built command, around the real Claude Code and Codex.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { connectToOwner } from '@anabranch/client/node'
import { AGENT_MODELS, agentVariables, call, pinnedAgent, scripted } from '@anabranch/testkit'
import { expect, onTestFinished } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

export const UNASKED = ['--skip-git-repo-check', '--dangerously-bypass-approvals-and-sandbox']
export const PROGRAMS = {
  'claude-code': {
    shell: (command) => call('Bash', { command }),
    start: (prompt) => ['--allowedTools=Bash', '-p', prompt],
    resume: (prompt) => ['--allowedTools=Bash', '--continue', '-p', prompt],
    interactive: (prompt) => ['--allowedTools=Bash', '--', prompt],
    settings: '.claude/settings.local.json',
  },
  codex: {
    shell: (cmd) => call('exec_command', { cmd }),
    start: (prompt) => ['exec', ...UNASKED, prompt],
    resume: (prompt) => ['exec', ...UNASKED, 'resume', '--last', prompt],
    interactive: (prompt) => ['--dangerously-bypass-approvals-and-sandbox', prompt],
    settings: '.codex/hooks.json',
  },
}

export async function setUp(
  agent,
  scripts,
  { files = { 'base.txt': 'base\n' }, codexModel, runner = 'directory' } = {},
) {
  const cli = await commandLine({ files, models: AGENT_MODELS, respond: scripted(scripts, 'A summary.') })
  Object.assign(cli.env, agentVariables(cli.model, { project: cli.project, codexModel }), {
    ANABRANCH_RUNNER: runner,
  })
  const server = await cli.serve()
  let connection = await connectToOwner(cli.home)
  onTestFinished(() => connection.close())
  const api = (...input) => connection.client.call(...input)

  async function graph() {
    const [run, ...others] = await api('GET /runs')
    expect(others).toEqual([])
    return run ? api('GET /runs/:run/graph', { params: { run: run.id } }) : { steps: [], branches: [] }
  }

  return {
    ...cli,
    server,
    api,
    graph,
    async reconnect() {
      connection.close()
      connection = await connectToOwner(cli.home)
    },
    async record(args) {
      const outcome = await cli.run(['record', agent, '--', ...args])
      expect(outcome, outcome.stderr).toMatchObject({
        status: 0,
        stderr: expect.stringContaining('Recorded as'),
      })
    },
    /** The agent by itself, as a user starts it. */
    async plain(args) {
      const running = promisify(execFile)(pinnedAgent(agent), args, { cwd: cli.project, env: cli.env })
      running.child.stdin.end()
      await running
    },
    namesAt: async ({ id }) =>
      (await api('GET /steps/:step/directory', { params: { step: id } })).entries
        .map(({ name }) => name)
        .join(' '),
  }
}

export const kindsOf = (steps) => steps.map(({ kind }) => kind).join(' ')

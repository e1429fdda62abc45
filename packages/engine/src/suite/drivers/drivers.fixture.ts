import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { AGENT_MODELS, agentVariables, call, customCall, scripted, tempFolder } from '@anabranch/testkit'
import { harness } from '../../engine.fixture.ts'

/** How each agent's model asks for the same things. */
export const TOOLS = {
  builtin: {
    shell: (command) => call('bash', { command }),
    write: (path, content) => call('write_file', { path, content }),
    own: (name, input) => call(name, input),
  },
  'claude-code': {
    shell: (command) => call('Bash', { command }),
    write: (file_path, content) => call('Write', { file_path, content }),
    own: (name, input) => call(`mcp__anabranch__${name}`, input),
  },
  codex: {
    shell: (cmd) => call('exec_command', { cmd, login: false }),
    write: (path, content) =>
      customCall('apply_patch', `*** Begin Patch\n*** Add File: ${path}\n+${content}*** End Patch\n`),
    own: (name, input) => call(name, input),
  },
}

export const AGENTS = Object.keys(TOOLS)

/** An engine whose caller has the pinned agents. The project lies in the scratch home, as most do. */
export async function agentHarness(scripts, { codexModel, ...options } = {}) {
  const home = tempFolder()
  const project = join(home, 'project')
  mkdirSync(project)
  const variables = (model) => agentVariables(model, { project, home, codexModel })
  const respond = scripted(typeof scripts === 'function' ? scripts(project) : scripts)
  const files = { 'a.txt': 'a\n', ...options.files }
  const h = await harness({
    models: AGENT_MODELS,
    runner: 'overlay',
    respond,
    variables,
    ...options,
    project,
    files,
  })
  return Object.assign(h, { userHome: home })
}

export const sentTokens = ({ usage }) => usage.input + usage.cacheRead + usage.cacheWrite

/** Fails with the reason, where the verdict alone would say little. */
export const outcomeOf = ({ status, result }) => result?.reason?.message ?? result?.verdict ?? status

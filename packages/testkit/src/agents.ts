// The real Claude Code and Codex, as pinned copies. No test runs a copy that the machine has of its own.

import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { EXTERNAL_AGENT_NAMES, EXTERNAL_AGENTS, type ExternalAgent } from '@anabranch/core'
import { tempFolder, writeFiles } from './folders.ts'
import type { ModelServer } from './model/server.ts'

const CACHE = process.env.ANABRANCH_TEST_AGENTS ?? join(homedir(), '.cache/anabranch/test-agents')
const PLATFORM = `${process.platform}-${process.arch}`
const COMMANDS: string[] = EXTERNAL_AGENT_NAMES.map((agent) => EXTERNAL_AGENTS[agent].command)

/** The models that the two programs are set to use. Pass them to `startModelServer` as `models`. */
export const AGENT_MODELS = ['gpt-5.5', 'gpt-6.3-astra']

const folderOf = (agent: ExternalAgent) => join(CACHE, `${agent}-${EXTERNAL_AGENTS[agent].testedVersion}`)

export function pinnedAgent(agent: ExternalAgent): string {
  const root = join(folderOf(agent), 'node_modules/program')
  if (agent === 'claude-code') return join(root, 'claude')
  const system = process.platform === 'darwin' ? 'apple-darwin' : 'unknown-linux-musl'
  return join(root, `vendor/${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-${system}/bin/codex`)
}

/** Installs only the package that holds this platform's binary, and runs none of its scripts. */
export function installPinnedAgents(): void {
  for (const agent of EXTERNAL_AGENT_NAMES.filter((each) => !fs.existsSync(pinnedAgent(each)))) {
    const { package: name, testedVersion: version } = EXTERNAL_AGENTS[agent]
    const spec = agent === 'codex' ? `${name}@${version}-${PLATFORM}` : `${name}-${PLATFORM}@${version}`
    fs.mkdirSync(CACHE, { recursive: true })
    const partial = fs.mkdtempSync(join(CACHE, 'partial-'))
    const flags = ['--no-save', '--ignore-scripts', '--no-audit', '--no-fund']
    const args = ['install', '--prefix', partial, ...flags, `program@npm:${spec}`]
    const { status } = spawnSync('npm', args, { stdio: 'inherit' })
    if (status === 0) fs.renameSync(partial, folderOf(agent))
    fs.rmSync(partial, { recursive: true, force: true })
    if (status !== 0) throw new Error(`${spec} could not be installed.`)
  }
}

/** Whether the pinned copies are there. With `ANABRANCH_REQUIRE_AGENTS=1`, their absence is an error. */
export function hasPinnedAgents(): boolean {
  if (EXTERNAL_AGENT_NAMES.every((agent) => fs.existsSync(pinnedAgent(agent)))) return true
  const advice = '`npm run test:agents` installs them.'
  if (process.env.ANABRANCH_REQUIRE_AGENTS === '1') throw new Error(`The agents are required. ${advice}`)
  process.stderr.write(`\nThe tests of Claude Code and Codex were LEFT OUT. ${advice}\n`)
  return false
}

/** This process's PATH, in which a folder that holds an agent is replaced by links to all else in it. */
export function pathWithoutAgents(): string {
  const folders = [dirname(process.execPath), ...(process.env.PATH ?? '').split(delimiter)]
  return [...new Set(folders)]
    .map((folder) => {
      if (!COMMANDS.some((command) => fs.existsSync(join(folder, command)))) return folder
      const others = fs.readdirSync(folder).filter((name) => !COMMANDS.includes(name))
      return tempFolder(Object.fromEntries(others.map((name) => [name, { symlink: join(folder, name) }])))
    })
    .join(delimiter)
}

/**
 * A whole environment for either program, or for Anabranch when it starts them: a scratch home in which both
 * are set up and trust `project`, the dummy key, and `model` as the only server.
 */
export function agentVariables(
  model: ModelServer,
  {
    project,
    codexModel = 'gpt-5.5',
    home = tempFolder(),
  }: { home?: string; project?: string | null; codexModel?: string } = {},
) {
  writeFiles(home, {
    '.claude.json': JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [model.apiKey.slice(-20)], rejected: [] },
      projects: project ? { [project]: { hasTrustDialogAccepted: true } } : {},
    }),
    '.codex/config.toml': [
      `model = "${codexModel}"`,
      'model_provider = "mock"',
      'check_for_update_on_startup = false',
      '[analytics]\nenabled = false',
      `[notice.model_migrations]\n"${codexModel}" = "gpt-6-sol"`,
      '[features]\nplugins = false',
      '[model_providers.mock]\nname = "mock"\nwire_api = "responses"\nenv_key = "OPENAI_API_KEY"',
      `base_url = "${model.openaiUrl}"`,
      project ? `[projects."${project}"]\ntrust_level = "trusted"\n` : '',
    ].join('\n'),
  })
  return {
    PATH: pathWithoutAgents(),
    HOME: home,
    ...model.env,
    OPENAI_API_KEY: model.apiKey,
    OPENAI_BASE_URL: model.openaiUrl,
    ANABRANCH_CLAUDE_BIN: pinnedAgent('claude-code'),
    ANABRANCH_CODEX_BIN: pinnedAgent('codex'),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
    // The model server is no proxy, so a request for any other host fails there.
    HTTPS_PROXY: model.url,
    NO_PROXY: '127.0.0.1,localhost',
  }
}

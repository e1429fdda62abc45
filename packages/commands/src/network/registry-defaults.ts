// Where a tool installs from when no setting says so. Only the tool knows.
import { execFile } from 'node:child_process'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Environment } from '@anabranch/core'

type Shell = Environment['shell']

// `pip config` lists no defaults, and its help leaves out the host of the files.
const ASK_PIP =
  'from pip._internal.models.index import PyPI as p; print(p.simple_url); print(p.file_storage_domain)'

const QUESTIONS = [
  ['npm', 'config', 'get', 'registry'],
  ['pnpm', 'config', 'get', 'registry'],
  ['yarn', 'config', 'get', 'registry'],
  ['yarn', 'config', 'get', 'npmRegistryServer'],
  ['python3', '-c', ASK_PIP],
  ['go', 'env', 'GOPROXY', 'GOSUMDB'],
  ['gem', 'sources'],
] as const

/** A question must not make a tool fetch itself or write a log. */
const QUIET = {
  COREPACK_ENABLE_NETWORK: '0',
  GOTOOLCHAIN: 'local',
  npm_config_logs_max: '0',
  npm_config_update_notifier: 'false',
}

const TIMEOUT_MS = 20_000
const REMEMBERED_MS = 300_000

/** A tool that is missing or fails installs from nowhere. Outside any project, it runs no project's code. */
const ask = ([program, ...args]: (typeof QUESTIONS)[number], shell: Shell) =>
  new Promise<string>((resolve) => {
    const options = { cwd: '/', env: { ...shell, ...QUIET }, timeout: TIMEOUT_MS }
    execFile(program, args, options, (error, output) => resolve(error ? '' : output)).stdin?.end()
  })

/** Cargo prints no default. It keeps a folder, named for its host, for each index that it has used. */
async function usedByCargo({ HOME = '/', CARGO_HOME = join(HOME, '.cargo') }: Shell): Promise<string> {
  const indexes = join(CARGO_HOME, 'registry/index')
  const read = (name: string) =>
    readFile(join(indexes, name, 'config.json'), 'utf8')
      .then((text) => `${name.replace(/-[\da-f]+$/, '')}\n${JSON.parse(text).dl}`)
      .catch(() => '')
  return (await Promise.all((await readdir(indexes).catch(() => [])).map(read))).join('\n')
}

const answers = new Map<string, Promise<string>>()

/** Text that holds the registries' URLs. */
export function askToolsForRegistries(shell: Shell): Promise<string> {
  const key = JSON.stringify(shell)
  const known = answers.get(key)
  if (known) return known
  const asking = Promise.all([...QUESTIONS.map((question) => ask(question, shell)), usedByCargo(shell)]).then(
    (texts) => texts.join('\n').replace(/^[\w-]+(\.[\w-]+)+$/gm, 'https://$&'),
  )
  answers.set(key, asking)
  setTimeout(() => answers.delete(key), REMEMBERED_MS).unref()
  return asking
}

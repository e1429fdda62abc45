import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { allowsHost, type Environment, hostOf } from '@anabranch/core'
import { askToolsForRegistries } from './registry-defaults.ts'

interface Ecosystem {
  /** Matches the variables that name a registry. */
  readonly variables?: RegExp
  /** Relative to the home folder, and to the project. */
  readonly files: readonly string[]
  /** Matches a setting that names a registry, up to its URL. */
  readonly setting: RegExp
}

const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    variables: /^(p?npm_config_|YARN_|YARN_NPM_|COREPACK_NPM_|BUN_CONFIG_)registry/i,
    files: ['.npmrc', '.config/pnpm/rc', '.yarnrc', '.yarnrc.yml', '.bunfig.toml', 'bunfig.toml'],
    setting: /registry(server)?"?[\s=:]/i,
  },
  {
    variables: /^(PIP|UV)_\w*INDEX/,
    files: [
      '/etc/pip.conf',
      '.config/pip/pip.conf',
      '.pip/pip.conf',
      '/etc/uv/uv.toml',
      '.config/uv/uv.toml',
      'uv.toml',
    ],
    setting: /^((extra-)?index-)?url\s*=|^https?:/,
  },
  {
    variables: /^CARGO_REGISTRIES_\w+_INDEX$/,
    files: ['.cargo/config.toml', '.cargo/config'],
    setting: /\b(registry|index)\s*=/,
  },
  {
    variables: /^GOPROXY$/,
    files: ['.config/go/env'],
    setting: /^GOPROXY=/,
  },
  {
    files: ['.gemrc', '.bundle/config'],
    setting: /^- http|^BUNDLE_MIRROR/,
  },
  { files: ['.m2/settings.xml'], setting: /<url>/ },
]

/** With the port, so that a registry's host opens nothing else. */
const hostsIn = (text: string) =>
  (text.match(/https?:\/\/[^\s"'<>,|]+/g) ?? [])
    .filter((url) => URL.canParse(url))
    .map((given) => new URL(given))
    .map((url) => `${hostOf(url)}:${portOf(url)}`)

export const portOf = (url: URL) => Number(url.port || (url.protocol === 'http:' ? 80 : 443))

/** Reads the user's own folders and never a branch's files, so that a command cannot add a host. */
async function configuredHosts({ shell }: Environment, project: string | null): Promise<string[]> {
  const folders = [shell.HOME, project].filter((folder) => typeof folder === 'string')
  const hosts: string[] = []
  for (const { variables, files, setting } of ECOSYSTEMS) {
    const paths = new Set(folders.flatMap((folder) => files.map((file) => resolve(folder, file))))
    // A file that cannot be read sets up no tool either.
    const texts = await Promise.all([...paths].map((path) => readFile(path, 'utf8').catch(() => '')))
    const lines = texts.flatMap((text) => text.split('\n').map((line) => line.trim()))
    const settings = [
      ...lines.filter((line) => !/^[#;]/.test(line) && setting.test(line)),
      ...Object.entries(shell).flatMap(([name, value]) => (variables?.test(name) ? [value] : [])),
    ]
    hosts.push(...settings.flatMap(hostsIn))
  }
  return hosts
}

/** Whether one of the user's tools installs from there. Settings are read first, as asking the tools takes a second. */
export async function isRegistry(
  environment: Environment,
  project: string | null,
  url: URL,
): Promise<boolean> {
  const isAmong = (hosts: string[]) => allowsHost(hosts, hostOf(url), portOf(url))
  return (
    isAmong(await configuredHosts(environment, project)) ||
    isAmong(hostsIn(await askToolsForRegistries(environment.shell)))
  )
}

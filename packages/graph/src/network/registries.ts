import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { type Environment, hostOf } from '@anabranch/core'

interface Ecosystem {
  /** Matches the variables that name a registry. */
  readonly variables?: RegExp
  /** Relative to the home folder, and to the project. */
  readonly files: readonly string[]
  /** Matches a setting that names a registry, up to its URL. */
  readonly setting: RegExp
  /** Where its tools go unless they are told otherwise. */
  readonly defaults: readonly string[]
}

const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    variables: /^(p?npm_config_|YARN_|YARN_NPM_|COREPACK_NPM_|BUN_CONFIG_)registry/i,
    files: ['.npmrc', '.config/pnpm/rc', '.yarnrc', '.yarnrc.yml', '.bunfig.toml', 'bunfig.toml'],
    setting: /registry(server)?"?[\s=:]/i,
    defaults: ['registry.npmjs.org', 'registry.yarnpkg.com'],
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
    defaults: ['pypi.org', 'files.pythonhosted.org'],
  },
  {
    variables: /^CARGO_REGISTRIES_\w+_INDEX$/,
    files: ['.cargo/config.toml', '.cargo/config'],
    setting: /\b(registry|index)\s*=/,
    defaults: ['index.crates.io', 'static.crates.io'],
  },
  {
    variables: /^GOPROXY$/,
    files: ['.config/go/env'],
    setting: /^GOPROXY=/,
    defaults: ['proxy.golang.org', 'sum.golang.org'],
  },
  {
    files: ['.gemrc', '.bundle/config'],
    setting: /^- http|^BUNDLE_MIRROR/,
    defaults: ['rubygems.org', 'index.rubygems.org'],
  },
  { files: ['.m2/settings.xml'], setting: /<url>/, defaults: ['repo.maven.apache.org', 'repo1.maven.org'] },
]

/** With the port, so that a registry's host opens nothing else. */
const hostsIn = (text: string) =>
  (text.match(/https?:\/\/[^\s"'<>,|]+/g) ?? [])
    .filter((url) => URL.canParse(url))
    .map((given) => new URL(given))
    .map((url) => `${hostOf(url)}:${portOf(url)}`)

export const portOf = (url: URL) => Number(url.port || (url.protocol === 'http:' ? 80 : 443))

/** Reads the user's own folders and never a branch's files, so that a command cannot add a host. */
export async function registryHosts({ shell }: Environment, project: string | null): Promise<string[]> {
  const folders = [shell.HOME, project].filter((folder) => typeof folder === 'string')
  const hosts: string[] = []
  for (const { variables, files, setting, defaults } of ECOSYSTEMS) {
    const paths = new Set(folders.flatMap((folder) => files.map((file) => resolve(folder, file))))
    // A file that cannot be read sets up no tool either.
    const texts = await Promise.all([...paths].map((path) => readFile(path, 'utf8').catch(() => '')))
    const lines = texts.flatMap((text) => text.split('\n').map((line) => line.trim()))
    const settings = [
      ...lines.filter((line) => !/^[#;]/.test(line) && setting.test(line)),
      ...Object.entries(shell).flatMap(([name, value]) => (variables?.test(name) ? [value] : [])),
    ]
    hosts.push(...settings.flatMap(hostsIn), ...defaults.map((host) => `${host}:443`))
  }
  return hosts
}

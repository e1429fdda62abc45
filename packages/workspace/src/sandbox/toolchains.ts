import { readdirSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { ifVisible, realPathOf } from '../disk/entries.ts'
import { isWithin, pathUnder } from '../disk/paths.ts'
import type { Variables } from '../shell/variables.ts'

export const SYSTEM_FOLDERS = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/opt', '/sys'],
  ...['/nix/store', '/gnu/store', '/snap', '/var/cache/fontconfig', '/var/lib/alternatives'],
  ...['/var/lib/ca-certificates', '/var/lib/dpkg', '/var/lib/gems', '/var/lib/texmf'],
]

/** Under the home folder: where version managers keep what their shims start. */
const INSTALLS = [
  ...['.nvm', '.fnm', '.volta', '.nodenv', '.bun', '.deno', '.pyenv', '.rbenv', '.rvm', '.gem', '.rustup'],
  ...['.asdf', '.sdkman', '.ghcup', '.opam', '.dotnet', '.tool-versions', '.config/mise', '.local/lib'],
  ...['.local/share/mise', '.local/share/fnm', '.local/share/uv/python', '.local/share/virtualenvs'],
  ...['.cache/pypoetry/virtualenvs', '.cache/ms-playwright', '.cache/puppeteer', '.cache/Cypress'],
]

/** Under the home folder: downloads that builds read, and expect to be able to add to. */
export const CACHES = [
  ...['.npm', '.cache/node', '.cache/yarn', '.yarn/berry', '.local/share/pnpm/store', '.bun/install/cache'],
  ...['.cache/pip', '.cache/uv', '.cache/deno', '.cargo/registry', '.cargo/git', 'go/pkg', '.m2/repository'],
  ...['.gradle/caches', '.gradle/wrapper', '.nuget/packages', '.pub-cache'],
]

/** Under the home folder: hidden even where a toolchain's folder holds them. */
export const CREDENTIALS = [
  ...[
    '.ssh',
    '.gnupg',
    '.aws',
    '.azure',
    '.kube',
    '.netrc',
    '.git-credentials',
    '.pypirc',
    '.password-store',
  ],
  ...['.config/gh', '.config/gcloud', '.config/anabranch', '.anabranch', '.docker/config.json'],
  ...['.claude', '.codex', '.cargo/credentials', '.cargo/credentials.toml'],
  ...['.gem/credentials', '.m2/settings.xml', '.gradle/gradle.properties', '.composer/auth.json'],
  ...['.config/composer/auth.json', '.fly/config.yml', '.pulumi/credentials.json', '.local/state'],
  ...['.local/share/keyrings', '.local/share/kwalletd', '.local/share/anabranch', '.local/share/opencode'],
  ...[
    '.local/share/gem/credentials',
    '.local/share/uv/credentials',
    '.local/share/fish',
    '.local/share/atuin',
  ],
]

export interface Toolchains {
  /** Real paths, none of them inside another. */
  readonly folders: readonly string[]
  /** Paths in the variables that lead to those through a symlink. */
  readonly links: readonly { at: string; to: string }[]
}

const inSystem = (path: string) => SYSTEM_FOLDERS.some((folder) => isWithin(folder, path))

/** A program needs more than the folder that it is in: its whole installation. */
function installationOf(folder: string, home: string, isTooWide: (path: string) => boolean): string[] {
  const [first = '', second] = pathUnder(home, folder)?.split('/') ?? []
  if (/^\.(config|cache)$/.test(first)) return second ? [join(home, first, second)] : []
  if (first.startsWith('.')) return [join(home, first)]
  const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0]
  if (packages) return [packages]
  if (!/^(s?bin|shims)$/.test(basename(folder))) return [folder]
  const prefix = dirname(folder)
  return isTooWide(prefix)
    ? [folder, ...['lib', 'libexec', 'share'].map((name) => join(prefix, name))]
    : [prefix]
}

function linkedPrograms(folder: string): string[] {
  if (inSystem(folder) && !folder.startsWith('/usr/local/')) return []
  const entries = ifVisible(() => readdirSync(folder, { withFileTypes: true })) ?? []
  return entries.flatMap((entry) => {
    const program = entry.isSymbolicLink() ? realPathOf(join(folder, entry.name)) : null
    return program && statSync(program).isFile() ? [program] : []
  })
}

/** Split at its colons, a URL would look like paths. */
export const withoutUrls = (variables: Variables): Variables =>
  Object.fromEntries(
    Object.entries(variables).filter(([name, value]) => name === 'PATH' || !value.includes('://')),
  )

/**
 * What a sandbox shows besides the system: all that is on PATH, and what the other variables name.
 * No folder that holds the home folder is ever shown, nor one guessed at that holds any of `apart`.
 */
export function findToolchains(variables: Variables, home: string, apart: readonly string[]): Toolchains {
  const holdsPrivate = (path: string) =>
    [home, '/tmp', '/run', '/var/tmp'].some((inner) => isWithin(path, inner))
  const isTooWide = (path: string) => holdsPrivate(path) || apart.some((inner) => isWithin(path, inner))
  const found = new Set<string>()
  const links = new Map<string, string>()
  const add = (given: string) => {
    const real = realPathOf(given)
    if (real === null || holdsPrivate(real)) return null
    if (real !== given) links.set(given, real)
    found.add(real)
    return real
  }
  const pathsIn = (value = '') =>
    value.split(':').flatMap((path) => (isAbsolute(path) ? [resolve(path)] : []))

  for (const folder of pathsIn(variables.PATH).flatMap((given) => add(given) ?? [])) {
    const programs = linkedPrograms(folder).filter((program) => !inSystem(program))
    for (const program of programs) add(program)
    const folders = [folder, ...programs.map(dirname)].filter((path) => !inSystem(path))
    for (const path of new Set(folders)) for (const part of installationOf(path, home, isTooWide)) add(part)
  }
  for (const [name, value] of Object.entries(variables)) {
    if (!/^(PATH|HOME|TMPDIR|XDG_.*)$/.test(name)) for (const path of pathsIn(value)) add(path)
  }
  for (const path of INSTALLS) add(join(home, path))
  add('/etc/resolv.conf')

  const all = [...found].filter((path) => !inSystem(path))
  const folders = all.filter((path) => !all.some((outer) => outer !== path && isWithin(outer, path)))
  return { folders, links: [...links].map(([at, to]) => ({ at, to })) }
}

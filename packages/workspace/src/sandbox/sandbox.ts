import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { hashBytes } from '@anabranch/trees'
import { LRUCache } from 'lru-cache'
import type { Context } from '../api/context.ts'
import type { Command, Scope } from '../api/types.ts'
import { ifVisible, realPathOf, statOf, textAt } from '../disk/entries.ts'
import { pathUnder } from '../disk/paths.ts'
import { projectPaths } from '../layers/runner.ts'
import type { StoredOrigin } from '../project/origin.ts'
import { lfsObjectsBeside } from '../project/pin-git.ts'
import { type Execution, execute, type Launch } from '../shell/execute.ts'
import type { BranchHosts } from '../shell/host.ts'
import { findShell, type Variables } from '../shell/variables.ts'
import { planMounts, readOnly } from './mounts.ts'
import { findToolchains, type Toolchains } from './toolchains.ts'

export interface Bubblewrap {
  readonly program: string
  readonly hasOverlays: boolean
}

export interface Confined extends Pick<Launch, 'onMounted'> {
  readonly scope: Scope
  readonly origin: StoredOrigin
  readonly command: Command
  /** The arguments that put the branch's files at a path, but for that path. */
  readonly files: readonly string[]
}

export type Sandbox = (confined: Confined) => Promise<Execution>

export const ISOLATION = ['--unshare-all', '--cap-drop', 'ALL', '--die-with-parent']

/** A branch's files cover the user's `.git`, so the objects that it borrows are shown elsewhere. */
export const objectsInSandbox = (folder: string) => `/run/git/${hashBytes(folder).slice(0, 12)}/objects`

export const isOnlyInSandbox = (objectFolder: string) => /^\/run\/git(-objects)?\//.test(objectFolder)

function borrowedObjects(folder: string): string[] {
  const at = objectsInSandbox(folder)
  // Layers from earlier versions name this path.
  const inStoredLayers = `/run/git-objects/${basename(dirname(at))}`
  return [
    ...readOnly(at, folder).args,
    ...readOnly(lfsObjectsBeside(at), lfsObjectsBeside(folder)).args,
    ...['--symlink', at, inStoredLayers],
  ]
}

/** Where a sandbox has the project: at its real path, with a symlink from the run's own if that differs. */
export const mountPoint = (scope: Scope) => projectPaths(scope).at(-1) as string

/** These name the registries to install from. Their lines that hold a credential stay behind. */
const REGISTRY_SETTINGS = ['.npmrc', '.config/pip/pip.conf', '.pip/pip.conf', '.config/uv/uv.toml']
const CREDENTIAL_LINE = /auth|token|password|secret|key|:\/\/[^/\s]*@/i

function furnishHome(folder: string, home: string) {
  if (mkdirSync(folder, { recursive: true }) === undefined) return
  writeFileSync(join(folder, '.gitconfig'), '[user]\n\tname = Anabranch\n\temail = anabranch@localhost\n')
  for (const path of REGISTRY_SETTINGS) {
    const lines = textAt(join(home, path))?.split('\n')
    if (!lines) continue
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), lines.filter((line) => !CREDENTIAL_LINE.test(line)).join('\n'))
  }
}

function homeOf({ HOME }: Variables): { given: string; real: string } {
  const named = resolve(HOME || homedir())
  const given = named === '/' ? '/home/user' : named
  return { given, real: realPathOf(given) ?? given }
}

/** Orders symlinks so that none is made through another, and drops those that another makes needless. */
function linkArguments(links: Toolchains['links'], onHost: (path: string) => string | null): string[] {
  const made: { at: string; to: string }[] = []
  for (const link of [...links].sort((a, b) => a.at.length - b.at.length)) {
    const at = made.reduce((path, outer) => {
      const rest = pathUnder(outer.at, path)
      return rest === null ? path : join(outer.to, rest)
    }, link.at)
    if (at !== link.to) made.push({ at, to: link.to })
  }
  return made.flatMap(({ at, to }) => {
    // The branch's home and temporary folders still hold the last command's links.
    const left = onHost(at)
    if (left !== null && ifVisible(() => statOf(left))?.isSymbolicLink()) rmSync(left)
    return ['--symlink', to, at]
  })
}

export function openSandbox(context: Context, hosts: BranchHosts, bubblewrap: Bubblewrap): Sandbox {
  const known = new LRUCache<string, Toolchains>({ max: 32, ttl: 30_000 })

  function toolchainsFor(variables: Variables, home: string, project: string): Toolchains {
    const key = JSON.stringify([variables, project])
    const toolchains = known.get(key) ?? findToolchains(variables, home, [project, context.home])
    if (!known.has(key)) known.set(key, toolchains)
    return toolchains
  }

  return async ({ scope, origin, command, files, onMounted }) => {
    const host = await hosts.prepare(scope, command, command.network)
    const home = homeOf(host.variables)
    const [project] = projectPaths(scope)
    const at = mountPoint(scope)
    const emptyFile = join(host.folder, 'empty')
    furnishHome(join(host.folder, 'home'), home.real)
    if (!statOf(emptyFile)) writeFileSync(emptyFile, '')

    const { folders, links } = toolchainsFor(command.variables, home.real, at)
    const ownLinks = [
      { at: home.given, to: home.real },
      { at: project, to: at },
    ]
    const plan = planMounts({
      toolchains: { folders, links: [...ownLinks, ...links] },
      home: home.real,
      hostFolder: host.folder,
      emptyFile,
      dataFolder: context.home,
      project: { at, args: [...files, at] },
      enclosing: origin.enclosing,
      hasOverlays: bubblewrap.hasOverlays,
    })
    const onHost = (path: string) => {
      const [inHome, inTemporary] = [pathUnder(home.real, path), pathUnder('/tmp', path)]
      if (inHome !== null) return join(host.folder, 'home', inHome)
      return inTemporary === null ? null : join(host.folder, 'tmp', inTemporary)
    }
    const objectFolders = new Set(origin.repositories.flatMap(({ objectFolders }) => objectFolders))
    const sandbox = [
      bubblewrap.program,
      ...ISOLATION,
      ...(command.network ? ['--share-net'] : []),
      ...plan.mounts.flatMap(({ args }) => args),
      ...[...objectFolders].flatMap(borrowedObjects),
      ...linkArguments(plan.links, onHost),
      ...['--remount-ro', '/', '--chdir', project],
    ] as const
    // The XDG folders may be anywhere, and the branch's own home takes their place.
    const kept = Object.entries(host.variables).filter(([name]) => !/^XDG_(CACHE|STATE)_HOME$/.test(name))
    const variables = { ...Object.fromEntries(kept), HOME: home.given, TMPDIR: '/tmp' }
    return execute({
      ...command,
      sandbox,
      variables,
      onMounted,
      shell: findShell(host.variables),
      folder: project,
    })
  }
}

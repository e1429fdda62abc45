import { existsSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ifVisible, realPathOf, statOf } from '../disk/entries.ts'
import { isWithin, pathUnder } from '../disk/paths.ts'
import { CACHES, CREDENTIALS, SYSTEM_FOLDERS, type Toolchains } from './toolchains.ts'

export interface Mount {
  readonly at: string
  readonly args: readonly string[]
}

export interface Layout {
  readonly toolchains: Toolchains
  /** The real path of the user's home folder. */
  readonly home: string
  /** The branch's own `tmp` and `home` are in here. */
  readonly hostFolder: string
  readonly emptyFile: string
  readonly dataFolder: string
  readonly project: Mount
  /** For one process. They cover the sandbox's own at the same path, but for the project. */
  readonly extra: readonly Mount[]
  /** The repository that the project is a part of. */
  readonly enclosing: string | null
  readonly hasOverlays: boolean
}

const SYSTEM_SECRETS = ['/etc/shadow', '/etc/gshadow', '/etc/ssh', '/etc/ssl/private']

export const readOnly = (at: string, source = at): Mount => ({ at, args: ['--ro-bind-try', source, at] })

const own = (option: string, at: string): Mount => ({ at, args: [option, at] })

const depthOf = ({ at }: Mount) => at.split('/').length

export function systemMounts(): Mount[] {
  const folders = SYSTEM_FOLDERS.flatMap((at) => {
    const stats = ifVisible(() => statOf(at))
    if (!stats) return []
    return stats.isSymbolicLink() ? [{ at, args: ['--symlink', readlinkSync(at), at] }] : [readOnly(at)]
  })
  return [...folders, own('--proc', '/proc'), own('--dev', '/dev'), own('--tmpfs', '/var/tmp')]
}

/** What a command sees, outermost first. Any of these folders may lie inside any other. */
export function planMounts(layout: Layout): { mounts: Mount[]; links: Toolchains['links'] } {
  const { toolchains, home, hostFolder, project, extra, enclosing } = layout
  // Most are not there, and an error for each would take a millisecond in all.
  const existing = (paths: string[]) => paths.filter(existsSync).flatMap((path) => realPathOf(path) ?? [])
  const repository = enclosing !== null && !isWithin(enclosing, home) ? [enclosing] : []
  const secrets = existing([
    layout.dataFolder,
    ...SYSTEM_SECRETS,
    ...CREDENTIALS.map((path) => join(home, path)),
  ])
  const isSecret = (path: string) => secrets.some((secret) => isWithin(secret, path))
  const caches = existing(CACHES.map((path) => join(home, path))).filter((path) => !isSecret(path))
  const folders = [...toolchains.folders, ...repository].filter((path) => !isSecret(path))
  const shown = [...SYSTEM_FOLDERS, ...folders, ...caches]
  const isShown = (path: string) =>
    shown.some((folder) => isWithin(folder, path) && !coveredByHome(folder, path))
  const coveredByHome = (folder: string, path: string) => isWithin(folder, home) && isWithin(home, path)
  const hidden = [...secrets, ...existing(repository.map((root) => join(root, '.git')))].filter(isShown)

  const mounts: Mount[] = [
    ...systemMounts(),
    { at: '/tmp', args: ['--bind', join(hostFolder, 'tmp'), '/tmp'] },
    { at: home, args: ['--bind', join(hostFolder, 'home'), home] },
    ...folders.map((at) => readOnly(at)),
    ...caches.flatMap((at) => cacheMount(at, layout)),
    ...hidden
      .filter((at) => !hidden.some((outer) => outer !== at && isWithin(outer, at)))
      .map((at) => (statOf(at)?.isDirectory() ? own('--tmpfs', at) : readOnly(at, layout.emptyFile))),
  ]
  const isExtra = (path: string) => extra.some(({ at }) => isWithin(at, path))
  if (isExtra(layout.dataFolder)) mounts.push(own('--tmpfs', layout.dataFolder))
  const outside = (path: string) => pathUnder(project.at, path) === null
  return {
    mounts: [...mounts.filter(({ at }) => outside(at)), ...extra, project].sort(
      (a, b) => depthOf(a) - depthOf(b),
    ),
    links: toolchains.links.filter(({ at }) => outside(at) && !isExtra(at) && (!isShown(at) || isSecret(at))),
  }
}

/** A download cache takes writes and forgets them. Where that cannot be done, one that works read-only is shown so. */
function cacheMount(at: string, { hasOverlays }: Layout): Mount[] {
  if (hasOverlays) return [{ at, args: ['--overlay-src', at, '--tmp-overlay', at] }]
  return /\/(\.cargo\/\w+|go\/pkg|\.m2\/repository|\.nuget\/packages|\.cache\/node)$/.test(at)
    ? [readOnly(at)]
    : []
}

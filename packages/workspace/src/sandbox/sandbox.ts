import { mkdirSync, readlinkSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { ancestorsOf, hashBytes, parentOf } from '@anabranch/trees'
import { LRUCache } from 'lru-cache'
import type { Abilities } from '../api/checkout.ts'
import type { Context } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { directoryMaker, ifVisible, statOf, textAt } from '../disk/entries.ts'
import { lookAt } from '../disk/look.ts'
import { pathUnder } from '../disk/paths.ts'
import { type Host, projectPaths } from '../layers/runner.ts'
import { lfsObjectsBeside } from '../project/pin-git.ts'
import { dial, reservePort } from '../shell/ports.ts'
import { commandVariables, homeOf, type Variables } from '../shell/variables.ts'
import { planMounts, readOnly } from './mounts.ts'
import { type Namespace, namespacePool } from './namespace.ts'
import { findToolchains, type Toolchains, withoutUrls } from './toolchains.ts'

export interface Bubblewrap {
  readonly program: string
  readonly hasOverlays: boolean
}

export interface Sandbox {
  open(scope: Scope): Promise<Host & { readonly namespace: Namespace }>
  close(): Promise<void>
}

export const CONFINED: Abilities = { confinesFiles: true, privateNetwork: true }

const NOBODY = 65534

/** Who a command runs as. Never root, as which databases refuse to run. */
export const sandboxUser = () => ({ uid: process.getuid?.() || NOBODY, gid: process.getgid?.() || NOBODY })

/** Every namespace but the network, which a checkout's processes share. */
export const isolation = () => [
  ...['--unshare-all', '--unshare-user', '--share-net', '--cap-drop', 'ALL', '--die-with-parent'],
  ...['--uid', `${sandboxUser().uid}`, '--gid', `${sandboxUser().gid}`],
]

/** Debian's PostgreSQL and its clients meet at a socket there. */
const SOCKET_FOLDERS = ['--symlink', '/tmp', '/var/run/postgresql']

/** A branch's files cover the user's `.git`, so the objects that it borrows are shown elsewhere. */
export const objectsInSandbox = (folder: string) => `/run/git/${hashBytes(folder).slice(0, 12)}/objects`

export const isOnlyInSandbox = (objectFolder: string) => /^\/run\/git(-objects)?\//.test(objectFolder)

/** Git complains at each call of an object folder that it cannot find, so none is missing and none names a further one. */
function borrowedObjects(folder: string, emptyFile: string): string[] {
  const at = objectsInSandbox(folder)
  // Layers from earlier versions name this path.
  const inStoredLayers = `/run/git-objects/${basename(dirname(at))}`
  const borrows = ifVisible(() => statOf(`${folder}/info/alternates`))?.isFile()
  return [
    ...['--dir', at, ...readOnly(at, folder).args],
    ...(borrows ? readOnly(`${at}/info/alternates`, emptyFile).args : []),
    ...readOnly(lfsObjectsBeside(at), lfsObjectsBeside(folder)).args,
    ...['--symlink', at, inStoredLayers],
  ]
}

/** Where a sandbox has the project: at its real path, with a symlink from the run's own if that differs. */
const mountPoint = (scope: Scope) => projectPaths(scope).at(-1) as string

/** These name the registries to install from. Their lines that hold a credential stay behind. */
const REGISTRY_SETTINGS = ['.npmrc', '.config/pip/pip.conf', '.pip/pip.conf', '.config/uv/uv.toml']
const CREDENTIAL_LINE = /auth|token|password|secret|key|:\/\/[^/\s]*@/i

const GIT_IDENTITY = '[user]\n\tname = Anabranch\n\temail = anabranch@localhost\n'

/** Gives a new home folder its settings. They are dated zero, by which a snapshot knows that nobody has changed them. */
function writeHomeSettings(folder: string, home: string) {
  if (statOf(join(folder, '.gitconfig'))) return
  const settings = REGISTRY_SETTINGS.map((path) => {
    const lines = textAt(join(home, path))?.split('\n')
    return [path, lines?.filter((line) => !CREDENTIAL_LINE.test(line)).join('\n')] as const
  })
  for (const [path, text] of [['.gitconfig', GIT_IDENTITY] as const, ...settings]) {
    if (text === undefined || lookAt(folder, path)) continue
    directoryMaker(folder)(parentOf(path))
    writeFileSync(join(folder, path), text, { flag: 'wx' })
    utimesSync(join(folder, path), 0, 0)
  }
}

/** Orders symlinks so that none is made through another, and drops those that another makes needless. */
function orderLinks(links: Toolchains['links']): Toolchains['links'] {
  const made: { at: string; to: string }[] = []
  for (const link of [...links].sort((a, b) => a.at.length - b.at.length)) {
    const at = made.reduce((path, outer) => {
      const rest = pathUnder(outer.at, path)
      return rest === null ? path : join(outer.to, rest)
    }, link.at)
    if (at !== link.to) made.push({ at, to: link.to })
  }
  return made
}

export function openSandbox(context: Context, bubblewrap: Bubblewrap): Sandbox {
  const known = new LRUCache<string, Toolchains>({ max: 32, ttl: 30_000 })
  const namespaces = namespacePool(context, bubblewrap.program)
  const emptyFile = join(context.scratch, 'empty')
  writeFileSync(emptyFile, '')

  function toolchainsFor(variables: Variables, home: string, project: string): Toolchains {
    const key = JSON.stringify([variables, project])
    const toolchains = known.get(key) ?? findToolchains(variables, home, [project, context.home])
    if (!known.has(key)) known.set(key, toolchains)
    return toolchains
  }

  /** Bubblewrap's arguments for all that a process sees. */
  function layOut(scope: Scope, ...[volumes, { variables, mounts = [] }]: Parameters<Host['prepare']>) {
    const home = homeOf(variables)
    const [project] = projectPaths(scope)
    const at = mountPoint(scope)
    const origin = volumes.project.origin()
    const { root, source } = volumes.home.place()
    for (const name of ['tmp', 'home']) mkdirSync(join(root, name), { recursive: true })
    writeHomeSettings(join(root, 'home'), home.real)

    const { folders, links } = toolchainsFor(withoutUrls(variables), home.real, at)
    const ownLinks = [
      { at: home.given, to: home.real },
      { at: project, to: at },
    ]
    const plan = planMounts({
      toolchains: { folders, links: [...ownLinks, ...links] },
      home: home.real,
      hostFolder: source,
      emptyFile,
      dataFolder: context.home,
      project: { at, args: ['--bind', volumes.project.place().source, at] },
      extra: mounts.map(({ path, at = path, writable }) => ({
        at,
        args: [writable ? '--bind-try' : '--ro-bind-try', path, at],
      })),
      enclosing: origin.enclosing,
      hasOverlays: bubblewrap.hasOverlays,
    })
    const inVolume = (path: string) => {
      const [inHome, inTemporary] = [pathUnder(home.real, path), pathUnder('/tmp', path)]
      if (inHome !== null) return join('home', inHome)
      return inTemporary === null ? null : join('tmp', inTemporary)
    }
    const ordered = orderLinks(plan.links)
    const settingsFiles = ['.gitconfig', ...REGISTRY_SETTINGS].map((path) => join(home.real, path))
    for (const made of [...settingsFiles, ...[...plan.mounts, ...ordered].map(({ at }) => at)]) {
      // The home folder's own mount point may lie in /tmp.
      const paths = [inVolume(made), pathUnder('/', made)].filter((path) => path !== null)
      for (const path of paths.flatMap((path) => [path, ...ancestorsOf(path)]))
        volumes.home.scaffolding.add(path)
    }
    const linkArguments = ordered.flatMap(({ at, to }) => {
      // The branch's home and temporary folders still hold the last process's links.
      const left = inVolume(at)
      if (left !== null && lookAt(root, left)?.isSymbolicLink()) {
        if (readlinkSync(join(root, left)) === to) return []
        rmSync(join(root, left))
      }
      return ['--symlink', to, at]
    })
    const objectFolders = new Set(origin.repositories.flatMap(({ objectFolders }) => objectFolders))
    return [
      ...SOCKET_FOLDERS,
      ...plan.mounts.flatMap(({ args }) => args),
      ...[...objectFolders].flatMap((folder) => borrowedObjects(folder, emptyFile)),
      ...linkArguments,
      ...['--remount-ro', '/', '--chdir', project],
    ]
  }

  return {
    async open(scope) {
      const namespace = await namespaces.take()
      const { port, release } = await reservePort()
      return {
        namespace,
        port,
        async prepare(volumes, options) {
          const { network, hostSockets = [] } = options
          if (!network) await namespace.network.expose(hostSockets)
          // The XDG folders may be anywhere, and the branch's own home takes their place.
          const kept = Object.entries(commandVariables(options.variables)).filter(
            ([name]) => !/^XDG_(CACHE|STATE)_HOME$/.test(name),
          )
          const own = {
            HOME: homeOf(options.variables).given,
            TMPDIR: '/tmp',
            ...(network && { PORT: `${port}` }),
          }
          return {
            sandbox: {
              start: [...namespace.enter(!network), bubblewrap.program, ...isolation()],
              layout: layOut(scope, volumes, options),
              spawn: namespace.spawn,
            },
            variables: { ...Object.fromEntries(kept), ...own },
            folder: projectPaths(scope)[0],
          }
        },
        unconfined: ({ project }, folder) => [
          ...namespace.enter(false),
          bubblewrap.program,
          ...[
            '--unshare-user',
            '--cap-drop',
            'ALL',
            '--uid',
            `${process.getuid?.()}`,
            '--gid',
            `${process.getgid?.()}`,
          ],
          ...[
            '--dev-bind',
            '/',
            '/',
            '--bind',
            project.place().source,
            mountPoint(scope),
            '--chdir',
            folder,
            '--',
          ],
        ],
        connect: (port, network) => (network ? dial(port) : namespace.network.connect(port)),
        async close() {
          release()
          await namespaces.giveBack(namespace)
        },
      }
    },
    close: namespaces.close,
  }
}

import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import type { Notice } from '@anabranch/core'
import { copyAll, unreadableNotice } from '../disk/copy.ts'
import { namesIn, realPathOf, removeAll, statOf, textAt } from '../disk/entries.ts'
import { pathUnder } from '../disk/paths.ts'
import type { Variables } from '../shell/variables.ts'
import { type GitSettings, globalFile, listWithGit, type Repository, runGit } from './git.ts'

/** A private repository holds the state alone, and borrows the objects, which git never changes. */
export interface PinnedRepository {
  /** Of its `.git`, in the project. */
  readonly path: string
  readonly objectFolders: readonly string[]
}

interface PinRequest {
  readonly repository: Repository
  /** The real folder whose `.git` the copy will be: the repository's root, or a project below it. */
  readonly folder: string
  readonly target: string
  /** Where `target` will be once it is complete. */
  readonly final: string
  readonly variables: Variables
  readonly settings: GitSettings
}

const SHARED = [
  'config',
  'description',
  'hooks',
  'info',
  'logs/refs',
  'packed-refs',
  'refs',
  'reftable',
  'shallow',
]
const NEVER_COPIED = /^(objects|worktrees|modules|lfs|annex|commondir|gitdir|locked|fsmonitor.*|.*\.lock)$/

/** A sandbox shows no `~/.gitconfig`, so what commits and comparisons depend on travels with the repository. */
const CARRIED_SETTING = /^(user\.(name|email)|core\.(autocrlf|eol)|filter\..+)$/

const GLOBAL_ATTRIBUTES = 'info/global-attributes'

export async function pinRepository(
  request: PinRequest,
): Promise<{ objectFolders: string[]; notices: Notice[] }> {
  const { repository, folder, target, variables, settings } = request
  const { gitDirectory, commonDirectory } = repository
  const notices: Notice[] = []
  const copy = (from: string, name: string) =>
    copyAll(join(from, name), join(target, name), {
      skip: (source) => source.endsWith('.lock'),
      onUnreadable: (source) => notices.push(unreadableNotice(source)),
    })
  for (const name of ['objects/info', 'objects/pack', 'refs'])
    mkdirSync(join(target, name), { recursive: true })
  if (commonDirectory !== gitDirectory) for (const name of SHARED) await copy(commonDirectory, name)
  for (const name of namesIn(gitDirectory)) if (!NEVER_COPIED.test(name)) await copy(gitDirectory, name)

  // These are rewritten, and one that is a symlink would lead back to the user's own.
  const config = textAt(join(commonDirectory, 'config')) ?? ''
  const ownConfig = textAt(join(gitDirectory, 'config.worktree')) ?? ''
  const excludes = textAt(join(commonDirectory, 'info/exclude')) ?? ''
  for (const name of ['config', 'config.worktree', 'info/exclude', GLOBAL_ATTRIBUTES]) {
    if (statOf(join(target, 'info'))?.isSymbolicLink()) await removeAll(join(target, 'info'))
    await removeAll(join(target, name))
  }
  mkdirSync(join(target, 'info'), { recursive: true })
  writeFileSync(join(target, 'info/exclude'), `${globalFile('ignore', settings, variables)}\n${excludes}`)
  const withoutWorkTree = `${config}\n${ownConfig}\n`.replace(/^[ \t]*worktree[ \t]*=.*$/gim, '')
  writeFileSync(join(target, GLOBAL_ATTRIBUTES), globalFile('attributes', settings, variables))
  const attributes = relative(repository.workTree, join(folder, '.git', GLOBAL_ATTRIBUTES))
  writeFileSync(join(target, 'config'), withSettings(withoutWorkTree, privateSettings(settings, attributes)))
  if (folder !== repository.workTree) await narrowToFolder(request)
  const objectFolders = objectFoldersFrom(join(commonDirectory, 'objects'))
  return { objectFolders: [...objectFolders, ...(await lendLfsStorage(request))], notices }
}

/** Git LFS borrows from here for each object folder that a repository borrows from. */
export const lfsObjectsBeside = (objectFolder: string) => join(dirname(objectFolder), 'lfs/objects')

/** LFS storage that was moved elsewhere is lent through an empty object folder that has it beside. */
async function lendLfsStorage({ repository, target, final, settings }: PinRequest) {
  const storage = settings.get('lfs.storage')
  if (!storage) return []
  await removeAll(join(target, 'lender'))
  mkdirSync(join(target, 'lender/objects'), { recursive: true })
  symlinkSync(resolve(repository.commonDirectory, storage), join(target, 'lender/lfs'))
  return [join(final, 'lender/objects')]
}

function configLines(key: string, value: string): string {
  const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`
  const [section, ...middle] = key.split('.')
  const name = middle.pop()
  return `[${section}${middle.length > 0 ? ` ${quoted(middle.join('.'))}` : ''}]\n\t${name} = ${quoted(value)}\n`
}

function privateSettings(settings: GitSettings, attributesFile: string): GitSettings {
  return new Map([
    ['user.name', 'Anabranch'],
    ['user.email', 'anabranch@localhost'],
    ...[...settings].filter(([key]) => CARRIED_SETTING.test(key)),
    ['core.attributesfile', attributesFile],
    ['lfs.storage', 'lfs'],
    ['core.bare', 'false'],
    ['core.fsmonitor', 'false'],
    // A layer's files were all written at once, so their sizes and write times alone would not show a `cp -p`.
    ['core.trustctime', 'true'],
    ['core.checkstat', 'default'],
    ['commit.gpgsign', 'false'],
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
  ])
}

/** The old lines go, since `git config` and `git init` refuse to set a key that has two values. */
function withSettings(config: string, settings: GitSettings): string {
  let section = ''
  // A backslash at the end of a line continues its value.
  const kept = config.split(/(?<!\\)\n/).filter((line) => {
    const header = /^\s*\[([\w.-]+)(?:\s+"(.*)")?\]/.exec(line)
    if (header)
      section = [header[1]?.toLowerCase(), ...(header[2] === undefined ? [] : [header[2]])].join('.')
    return !settings.has(`${section}.${/^\s*([\w-]+)/.exec(line)?.[1]?.toLowerCase()}`)
  })
  return kept.join('\n') + [...settings].map(([key, value]) => configLines(key, value)).join('')
}

/** For a project below its repository's root: git keeps its paths, and overlooks the files that a branch lacks. */
async function narrowToFolder({ repository, folder, target, variables }: PinRequest) {
  const { workTree } = repository
  const git = ['--git-dir', target, '--work-tree', workTree, '-c', 'core.hooksPath=/dev/null']
  const listed = await listWithGit(workTree, [...git, 'ls-files', '-z'], variables)
  const prefix = `${pathUnder(workTree, folder)}/`
  const others = listed.flatMap((path) => (path.startsWith(prefix) ? [] : `${path}\0`)).join('')
  await runGit(workTree, [...git, 'update-index', '--skip-worktree', '-z', '--stdin'], variables, others)
  appendFileSync(
    join(target, 'config'),
    configLines('core.worktree', relative(join(folder, '.git'), workTree)),
  )
}

/** An object folder, and those that it borrows from in turn. */
function objectFoldersFrom(first: string): string[] {
  const folders = new Set([realPathOf(first) ?? first])
  for (const folder of folders) {
    for (const line of textAt(join(folder, 'info/alternates'))?.split('\n') ?? []) {
      const borrowed = /^[^#]/.test(line) ? realPathOf(resolve(folder, line)) : null
      if (borrowed) folders.add(borrowed)
    }
  }
  return [...folders]
}

import { execFile } from 'node:child_process'
import { statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { ifVisible, realPathOf, textAt } from '../disk/entries.ts'
import { pathUnder } from '../disk/paths.ts'
import type { Variables } from '../shell/variables.ts'
import { IGNORE_FILE, ignoreRules, NO_OUTER_RULES, type OuterRules } from '../snapshot/ignore-rules.ts'

export interface Repository {
  readonly workTree: string
  /** Holds HEAD and the index. */
  readonly gitDirectory: string
  /** Holds objects, refs and settings. It differs from `gitDirectory` in a linked worktree. */
  readonly commonDirectory: string
}

export type GitOutcome = { output: string; failure?: undefined } | { failure: string }

export type GitSettings = ReadonlyMap<string, string>

/** Never rejects: a project is usable without git. */
export function runGit(
  folder: string,
  args: string[],
  variables: Variables,
  input = '',
): Promise<GitOutcome> {
  const options = { cwd: folder, env: variables, maxBuffer: Number.POSITIVE_INFINITY }
  return new Promise((settle) => {
    const { stdin } = execFile(
      'git',
      ['-c', 'core.fsmonitor=false', ...args],
      options,
      (error, output, errors) => {
        if (!error) return settle({ output })
        const status =
          error.code === 'ENOENT' ? 'git is not installed' : `git ended with status ${error.code}`
        settle({ failure: errors.trim().split('\n')[0] || status })
      },
    )
    stdin?.on('error', () => stdin.destroy()).end(input)
  })
}

export const splitAtNul = (output: string) => output.split('\0').slice(0, -1)

/** The items that a git command lists with `-z`, or none if it fails. */
export async function listWithGit(...call: Parameters<typeof runGit>): Promise<string[]> {
  const listed = await runGit(...call)
  return listed.failure === undefined ? splitAtNul(listed.output) : []
}

/** The repository whose `.git`, a directory or a pointer to one, is in this folder. */
export function repositoryAt(workTree: string): Repository | null {
  const marker = join(workTree, '.git')
  const stats = ifVisible(() => statSync(marker))
  const pointer = stats?.isFile() ? /^gitdir: (.+?)\r?$/m.exec(textAt(marker) ?? '')?.[1] : undefined
  const gitDirectory = stats && realPathOf(pointer ? resolve(workTree, pointer) : marker)
  if (!gitDirectory || textAt(join(gitDirectory, 'HEAD')) === null) return null
  const common = textAt(join(gitDirectory, 'commondir'))?.trim() ?? '.'
  return { workTree, gitDirectory, commonDirectory: resolve(gitDirectory, common) }
}

function enclosingRepository(folder: string): Repository | null {
  return repositoryAt(folder) ?? (folder === dirname(folder) ? null : enclosingRepository(dirname(folder)))
}

/** Where a folder lies in the repository around it. Empty at the top of one, and outside any. */
export function pathInRepository(folder: string): string {
  const repository = enclosingRepository(folder)
  return (repository && pathUnder(repository.workTree, folder)) ?? ''
}

export async function readSettings(folder: string, variables: Variables): Promise<GitSettings> {
  const settings = new Map<string, string>()
  for (const line of await listWithGit(folder, ['config', '--list', '-z'], variables)) {
    const [key = '', ...value] = line.split('\n')
    settings.set(key, value.length > 0 ? value.join('\n') : 'true')
  }
  return settings
}

/** The text of the user's ignore rules or attributes for every repository. */
export function globalFile(
  name: 'ignore' | 'attributes',
  settings: GitSettings,
  { HOME = '', XDG_CONFIG_HOME }: Variables,
): string {
  const key = name === 'ignore' ? 'core.excludesfile' : 'core.attributesfile'
  const named = settings.get(key)?.replace(/^~(?=\/)/, () => HOME)
  const file = named ?? join(XDG_CONFIG_HOME ?? join(HOME, '.config'), 'git', name)
  return ifVisible(() => statSync(file))?.isFile() ? (textAt(file) ?? '') : ''
}

export interface GitContext {
  /** The repository that the project is in, at its root or below. */
  readonly repository: Repository | null
  readonly settings: GitSettings
  readonly rules: OuterRules
}

export async function gitContext(project: string, variables: Variables): Promise<GitContext> {
  const outside = { repository: null, settings: new Map(), rules: NO_OUTER_RULES }
  const repository = enclosingRepository(project)
  if (!repository) return outside
  const settings = await readSettings(project, variables)
  const sources = [
    { directory: '', text: globalFile('ignore', settings, variables) },
    { directory: '', text: textAt(join(repository.commonDirectory, 'info/exclude')) ?? '' },
  ]
  const inside = pathUnder(repository.workTree, project) ?? ''
  let prefix = ''
  for (const name of inside === '' ? [] : inside.split('/')) {
    sources.push({ directory: prefix, text: textAt(join(repository.workTree, prefix, IGNORE_FILE)) ?? '' })
    prefix += `${name}/`
  }
  const rules = { prefix, ignoreCase: settings.get('core.ignorecase') === 'true', sources }
  // A folder that its repository ignores, as under a home folder kept in git, is a project of its own.
  if (inside !== '' && ignoreRules({ ...rules, prefix: '' }).ignores(inside, true)) return outside
  return { repository, settings, rules }
}

/** Null outside a repository, and before its first commit. */
export async function headOfProject(project: string, variables: Variables): Promise<string | null> {
  if (!enclosingRepository(project)) return null
  const head = await runGit(project, ['rev-parse', '--verify', '--quiet', 'HEAD'], variables)
  return head.failure === undefined ? head.output.trim() : null
}

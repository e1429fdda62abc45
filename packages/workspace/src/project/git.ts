import { spawn } from 'node:child_process'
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
  return new Promise((settle) => {
    const git = spawn('git', ['-c', 'core.fsmonitor=false', ...args], { cwd: folder, env: variables })
    const output: Buffer[] = []
    let errors = ''
    git.stdout.on('data', (chunk: Buffer) => output.push(chunk))
    git.stderr.on('data', (chunk: Buffer) => {
      errors += chunk
    })
    git.stdin.on('error', () => git.stdin.destroy()).end(input)
    git.on('error', () => settle({ failure: 'git is not installed' }))
    git.on('close', (code) => {
      const failure = errors.trim().split('\n')[0] || `git ended with status ${code}`
      settle(code === 0 ? { output: Buffer.concat(output).toString() } : { failure })
    })
  })
}

export const splitAtNul = (output: string) => output.split('\0').slice(0, -1)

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
  const listed = await runGit(folder, ['config', '--list', '-z'], variables)
  const settings = new Map<string, string>()
  for (const line of listed.failure === undefined ? splitAtNul(listed.output) : []) {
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

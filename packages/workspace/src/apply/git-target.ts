import { execFile, spawn } from 'node:child_process'
import { mkdtemp } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text as readText } from 'node:stream/consumers'
import { AnabranchError, systemCode } from '@anabranch/core'
import { removeAll } from '../disk/entries.ts'
import { existingFolder } from '../project/existing-folder.ts'
import { type GitSettings, gitContext, type Repository } from '../project/git.ts'
import type { Variables } from '../shell/variables.ts'

export interface GitCall {
  readonly input?: string
  readonly variables?: Variables
  readonly cwd?: string
}

/** Runs git in one repository. */
export interface Git {
  bytes(args: string[], call?: GitCall): Promise<Buffer>
  /** For output that is too large to hold. */
  stream(args: string[], variables?: Variables): AsyncIterable<Uint8Array>
  text(args: string[], call?: GitCall): Promise<string>
  /** Null where git says no. */
  ask(args: string[], call?: GitCall): Promise<string | null>
}

/** A place to build a commit. */
export interface GitTip extends Git {
  /** The project's path in the repository: '' or ending in a slash. */
  readonly prefix: string
  /** The commit to build on. Null before the first. */
  readonly head: string | null
}

/** The user's repository, for building a commit beside their work. */
export interface GitTarget extends GitTip {
  readonly repository: Repository
  readonly settings: GitSettings
  readonly variables: Variables
}

// No hook runs, and an index of our own is whole and in one file.
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  'core.safecrlf=false',
  'core.fileMode=true',
  'core.symlinks=true',
  'user.useConfigOnly=true',
  'log.showSignature=false',
  'i18n.logOutputEncoding=UTF-8',
].flatMap((setting) => ['-c', setting])

function gitFailure(cause: Error, errors: string): AnabranchError {
  if (systemCode(cause) === 'ENOENT') {
    const hint = 'Install git, or apply the branch to the folder instead.'
    return new AnabranchError('git-missing', 'Git is not installed.', { hint, kind: 'unavailable', cause })
  }
  return new AnabranchError('git-failed', `Git refused: ${errors.trim() || cause.message}`, {
    hint: 'Your files, index and branches have not changed. Put that right and try again.',
    kind: 'conflict',
    cause,
  })
}

export function gitIn(folder: string, own: Variables): Git {
  const bytes: Git['bytes'] = (args, { input = '', variables, cwd = folder } = {}) =>
    new Promise((resolve, reject) => {
      const options = { cwd, env: { ...own, ...variables }, encoding: 'buffer', maxBuffer: 2 ** 31 } as const
      const { stdin } = execFile('git', [...SETTINGS, ...args], options, (error, output, errors) =>
        error ? reject(gitFailure(error, errors.toString())) : resolve(output),
      )
      stdin?.on('error', () => stdin.destroy()).end(input)
    })
  async function* stream(args: string[], variables?: Variables) {
    const git = spawn('git', [...SETTINGS, ...args], {
      cwd: folder,
      env: { ...own, ...variables },
    })
    const errors = readText(git.stderr)
    const status = new Promise((resolve) => git.on('error', resolve).on('close', resolve))
    yield* git.stdout
    if ((await status) !== 0) throw gitFailure(new Error(`git ${args[0]} failed`), await errors)
  }
  const text: Git['text'] = async (args, call) => (await bytes(args, call)).toString().replace(/\n$/, '')
  const ask: Git['ask'] = (args, call) => text(args, call).catch(() => null)
  return { bytes, stream, text, ask }
}

export const commitAt = (git: Git, name: string) =>
  git.ask(['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`])

export const isAncestor = async (git: Git, earlier: string, later: string) =>
  earlier === later || (await git.ask(['merge-base', '--is-ancestor', earlier, later])) !== null

export const linesOf = (output: string | null) => (output ?? '').split('\n').filter(Boolean)

export async function openGitTarget(project: string, own: Variables): Promise<GitTarget> {
  const context = await gitContext(existingFolder(project), own)
  if (!context.repository) {
    throw new AnabranchError('not-a-repository', `${project} is not in a git repository.`, {
      hint: 'Apply the branch to the folder or save a patch instead, or run `git init` there first.',
    })
  }
  const { repository, settings, rules } = context
  const git = gitIn(repository.workTree, own)
  // Whatever keeps git from working here is reported now, and not taken for a no later.
  await git.text(['rev-parse', '--git-dir'])
  const head = await commitAt(git, 'HEAD')
  return { ...git, repository, settings, variables: own, prefix: rules.prefix, head }
}

export async function withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'anabranch-git-'))
  return work(folder).finally(() => removeAll(folder))
}

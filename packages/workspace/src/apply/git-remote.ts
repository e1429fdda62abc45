import { spawn } from 'node:child_process'
import { text } from 'node:stream/consumers'
import { stripVTControlCharacters } from 'node:util'
import { AnabranchError, shellWord, systemCode } from '@anabranch/core'
import { commitsBeyond } from './git-log.ts'
import { commitAt, type GitCall, type GitTarget, linesOf } from './git-target.ts'

const TIMEOUT_MS = 10 * 60_000
const SHOWN_CHARACTERS = 4000

const withoutPassword = (output: string) => output.replace(/(?<=\bhttps?:\/\/)[^/\s]*@/g, '')

interface UserCall extends GitCall {
  /** Of the error, if it fails. */
  readonly code: string
  readonly failure: string
  readonly hint: string
}

/** Runs a program with the user's own settings, hooks and credentials. Nobody is there to answer a prompt. */
export async function runForUser(git: GitTarget, [program = '', ...args]: string[], call: UserCall) {
  const { cwd = git.repository.workTree, variables, input = '', code, failure, hint } = call
  const env = { ...git.variables, ...variables, GIT_TERMINAL_PROMPT: '0', GH_PROMPT_DISABLED: '1' }
  // Detached, it has no terminal in which ssh could wait for a passphrase.
  const child = spawn(program, args, { cwd, env, timeout: TIMEOUT_MS, detached: true })
  child.stdin.on('error', () => child.stdin.destroy()).end(input)
  const ending = new Promise((resolve) => child.on('error', resolve).on('close', resolve))
  const [status, output, errors] = await Promise.all([ending, text(child.stdout), text(child.stderr)])
  if (status === 0) return output.trim()
  const said = withoutPassword(stripVTControlCharacters(output + errors)).trim()
  const reason =
    systemCode(status) === 'ENOENT'
      ? `${program} is not installed.`
      : said.slice(-SHOWN_CHARACTERS) || `${program} failed and said nothing.`
  throw new AnabranchError(code, `${failure}: ${reason}`, { hint, kind: 'conflict' })
}

/** Where `git push` would send a branch. */
export async function remoteOf(git: GitTarget, name: string) {
  const remotes = linesOf(await git.text(['remote']))
  const named = [`branch.${name}.pushremote`, 'remote.pushdefault', `branch.${name}.remote`]
    .map((key) => git.settings.get(key))
    .find((remote) => remote && remote !== '.')
  const remote = named ?? (remotes.includes('origin') ? 'origin' : remotes[0])
  return { remote, command: `git push -u ${shellWord(remote ?? 'origin')} ${shellWord(name)}` }
}

/** The remote's addresses, and the commits up to the head that it is not known to have. */
export async function describePush(git: GitTarget, remote: string) {
  const urls = linesOf(await git.ask(['remote', 'get-url', '--push', '--all', '--', remote]))
  const known = linesOf(await git.text(['for-each-ref', '--format=%(objectname)', `refs/remotes/${remote}`]))
  return {
    url: withoutPassword(urls.join(' and ') || remote),
    unsent: git.head ? await commitsBeyond(git, git.head, known) : [],
  }
}

/** The tip of a remote's branch. Null if it lacks the branch, or is out of reach, which shows in the push. */
export async function fetchBranch(git: GitTarget, remote: string, name: string): Promise<string | null> {
  const fetch = ['git', 'fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--', remote]
  // A clone of one branch has no rule for where to keep another.
  const tracking = `refs/remotes/${remote}/${name}`
  return runForUser(git, [...fetch, `+refs/heads/${name}:${tracking}`], {
    code: 'fetch-failed',
    failure: 'Git could not fetch',
    hint: 'Fetch it yourself.',
  }).then(
    () => commitAt(git, tracking),
    () => null,
  )
}

export const pushBranch = (git: GitTarget, remote: string, name: string, command: string) =>
  runForUser(git, ['git', 'push', '--set-upstream', '--', remote, `refs/heads/${name}:refs/heads/${name}`], {
    code: 'push-failed',
    failure: `The commits are on ${name}, but were not pushed`,
    hint: `Put that right and try again, or run \`${command}\` yourself.`,
  })

/** The remote's name for the branch that the user is on, unless that is only local. */
export async function baseOfPullRequest(git: GitTarget): Promise<string | null> {
  const current = await git.ask(['symbolic-ref', '--quiet', '--short', 'HEAD'])
  return git.settings.get(`branch.${current}.merge`)?.replace(/^refs\/heads\//, '') ?? null
}

interface PullRequest {
  readonly title: string
  readonly body: string
  readonly base: string | null
}

/** Opens a pull request with the user's `gh`, unless the branch has one open. Returns its address. */
export async function openPullRequest(git: GitTarget, name: string, { title, body, base }: PullRequest) {
  const call = {
    code: 'pull-request-failed',
    failure: `${name} was pushed, but no pull request was opened`,
    hint: 'Install gh and run `gh auth login`, then try again. Nothing is committed twice.',
  }
  const create = ['gh', 'pr', 'create', '--head', name, ...(base ? ['--base', base] : [])]
  const addressIn = (output: string) => output.match(/https?:\/\/\S+/g)?.at(-1) ?? null
  try {
    const output = await runForUser(git, [...create, '--title', title, '--body', body], call)
    return { url: addressIn(output), existed: false }
  } catch (error) {
    // gh has no status of its own for this, and knows best which repository the branch is compared with.
    if (!(error instanceof AnabranchError && error.message.includes('already exists'))) throw error
    return { url: addressIn(error.message), existed: true }
  }
}

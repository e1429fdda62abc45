import { counted } from '@anabranch/core'
import type { Variables } from '../shell/variables.ts'
import { runGit } from './git.ts'

const MAX_PATHS = 40

/** A folder's branch, uncommitted changes and latest commits, in words for an agent. */
export async function describeGitState(folder: string, variables: Variables): Promise<string> {
  // Without the flag, `status` writes to the user's index.
  const git = (args: string) =>
    runGit(folder, ['--no-optional-locks', '-c', 'color.ui=false', ...args.split(' ')], variables)
  const [status, log] = await Promise.all([
    git('status --porcelain --branch -- .'),
    git('log -5 --no-show-signature --format=%h%x20%s'),
  ])
  if (status.failure !== undefined) return `Git: no repository could be read (${status.failure}).`
  const [branch = '', ...paths] = status.output.trimEnd().split('\n')
  return [
    `Git, as the run began: branch ${branch.slice('## '.length)}, with ${counted(paths.length, 'uncommitted change')}.`,
    ...paths.slice(0, MAX_PATHS),
    ...(paths.length > MAX_PATHS ? ['…'] : []),
    ...(log.failure === undefined ? ['Latest commits:', log.output.trimEnd()] : []),
  ].join('\n')
}

import { AnabranchError, headline } from '@anabranch/core'
import { commitAt, type GitTarget, isAncestor, linesOf } from './git-target.ts'

/** Git keeps names as paths, so `a` and `a/b` cannot both exist. */
const clashes = (a: string, b: string) => `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`)

/** The branch that is checked out counts even before its first commit. */
async function branchNames(git: GitTarget): Promise<string[]> {
  const listed = await git.text(['for-each-ref', '--format=%(refname)', 'refs/heads'])
  const current = await git.ask(['symbolic-ref', '--quiet', 'HEAD'])
  return [...listed.split('\n'), current ?? ''].filter(Boolean).map((ref) => ref.slice('refs/heads/'.length))
}

async function isLegal(git: GitTarget, name: string): Promise<boolean> {
  if (/^(-|HEAD$|@$|refs\/)|\0/.test(name)) return false
  return (await git.ask(['check-ref-format', `refs/heads/${name}`])) !== null
}

/** Checks the name that was asked for. Without one, it numbers `suggestion` until that is free. */
export async function freeBranchName(git: GitTarget, name: string | undefined, suggestion: string) {
  const taken = await branchNames(git)
  const rivalOf = (wanted: string) => taken.find((other) => clashes(other, wanted))
  if (name === undefined) {
    const remote = linesOf(await git.text(['for-each-ref', '--format=%(refname:lstrip=3)', 'refs/remotes']))
    let free = suggestion
    for (let number = 2; rivalOf(free) || remote.includes(free); number++) free = `${suggestion}-${number}`
    return free
  }
  if (!(await isLegal(git, name))) {
    throw new AnabranchError('invalid-branch-name', `"${headline(name)}" cannot name a git branch.`, {
      hint: `Use letters, digits, dashes and slashes, as in ${suggestion}.`,
    })
  }
  const rival = rivalOf(name)
  if (rival === undefined) return name
  throw new AnabranchError('branch-exists', `The repository already has a branch ${rival}.`, {
    hint: 'Choose another name. Only a git branch that this run made is added to.',
    kind: 'conflict',
  })
}

export const tipOfBranch = async (git: GitTarget, name: string) =>
  (await isLegal(git, name)) ? commitAt(git, `refs/heads/${name}`) : null

/** The furthest of some commits that a fast-forward from `tip` reaches. */
export async function furthestFrom(git: GitTarget, tip: string, names: readonly string[]): Promise<string> {
  let furthest = tip
  for (const name of names) {
    const commit = await commitAt(git, name)
    if (commit && (await isAncestor(git, furthest, commit))) furthest = commit
  }
  return furthest
}

/** Moving a branch under a working tree would make its index undo the new commits. */
export async function checkNotCheckedOut(git: GitTarget, name: string) {
  const lines = linesOf(await git.text(['worktree', 'list', '--porcelain']))
  const at = lines.indexOf(`branch refs/heads/${name}`)
  if (at < 0) return
  const folder = lines.findLast((line, index) => index < at && line.startsWith('worktree '))
  throw new AnabranchError('branch-checked-out', `${name} is checked out in ${folder?.slice(9)}.`, {
    hint: 'Switch to another git branch there first, or apply to the folder and commit it yourself.',
    kind: 'conflict',
  })
}

/** Git refuses if the branch is no longer at `from`, or has appeared where `from` is null. */
export const moveBranch = (git: GitTarget, name: string, from: string | null, to: string) =>
  git.text(['update-ref', '-m', 'anabranch apply', `refs/heads/${name}`, to, from ?? ''])

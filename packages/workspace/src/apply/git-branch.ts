import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { AnabranchError, headline, type ObjectStore, shellWord } from '@anabranch/core'
import { type FileChange, GIT_MODES, readChunks } from '@anabranch/trees'
import { type GitTarget, withScratch } from './git-target.ts'

const STAND_IN = { NAME: 'Anabranch', EMAIL: 'anabranch@localhost' }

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
    let free = suggestion
    for (let number = 2; rivalOf(free); number++) free = `${suggestion}-${number}`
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
    hint: 'Choose another name. An existing branch is never moved.',
    kind: 'conflict',
  })
}

export async function pushCommand(git: GitTarget, name: string) {
  const remotes = (await git.text(['remote'])).split('\n').filter(Boolean)
  const usual = remotes.includes('origin') ? 'origin' : remotes[0]
  const remote = (await git.ask(['config', 'remote.pushDefault'])) ?? usual
  return {
    push: `git push -u ${shellWord(remote ?? 'origin')} ${shellWord(name)}`,
    hasRemote: remote !== undefined,
  }
}

async function writeTree(
  objects: ObjectStore,
  git: GitTarget,
  changes: readonly FileChange[],
  scratch: string,
) {
  const arrivals = changes.flatMap(({ path, after }) => (after ? [{ path, ...after }] : []))
  for (const { hash } of arrivals) await writeFile(join(scratch, hash), readChunks(objects, hash))
  const paths = arrivals.map(({ hash }) => `${join(scratch, hash)}\n`).join('')
  const hashed = await git.text(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input: paths })
  const ids = hashed.split('\n')
  const noId = '0'.repeat(git.head?.length ?? 0)
  const lines = [
    ...changes.filter(({ after }) => !after).map(({ path }) => `0 ${noId}\t${git.prefix}${path}\0`),
    ...arrivals.map(({ path, type }, index) => `${GIT_MODES[type]} ${ids[index]}\t${git.prefix}${path}\0`),
  ]
  const variables = { GIT_INDEX_FILE: join(scratch, 'index') }
  await git.text(['read-tree', git.head ?? '--empty'], { variables })
  await git.text(['update-index', '-z', '--index-info'], { variables, input: lines.join('') })
  return git.text(['write-tree'], { variables })
}

/** Adds one commit on top of HEAD under a new name. The working tree, the index and HEAD stay as they are. */
export async function commitAsBranch(
  objects: ObjectStore,
  git: GitTarget,
  { name, message, changes }: { name: string; message: string; changes: readonly FileChange[] },
): Promise<{ commit: string; anonymous: boolean }> {
  const tree = await withScratch((scratch) => writeTree(objects, git, changes, scratch))
  const variables: Record<string, string> = {}
  for (const role of ['AUTHOR', 'COMMITTER']) {
    if ((await git.ask(['var', `GIT_${role}_IDENT`])) !== null) continue
    for (const [field, value] of Object.entries(STAND_IN)) variables[`GIT_${role}_${field}`] = value
  }
  const parents = git.head ? ['-p', git.head] : []
  const commit = await git.text(['commit-tree', tree, ...parents], { variables, input: `${message}\n` })
  // The empty old value makes git refuse a branch that has appeared meanwhile.
  await git.text(['update-ref', '-m', 'anabranch apply', `refs/heads/${name}`, commit, ''], { variables })
  return { commit, anonymous: 'GIT_AUTHOR_NAME' in variables }
}

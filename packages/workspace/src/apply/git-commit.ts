import { accessSync, constants, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import type { ObjectStore } from '@anabranch/core'
import { type FileChange, GIT_MODES, readChunks } from '@anabranch/trees'
import { ifVisible, namesIn, openParents, realPathOf, statOf } from '../disk/entries.ts'
import { packageFolderOf } from '../ignored/generated.ts'
import { splitAtNul } from '../project/git.ts'
import type { Variables } from '../shell/variables.ts'
import type { GitFile } from './git-listing.ts'
import { type Author, type GitCommit, readLog } from './git-log.ts'
import { runForUser } from './git-remote.ts'
import { type Git, type GitTarget, type GitTip, withScratch } from './git-target.ts'

const STAND_IN = { NAME: 'Anabranch', EMAIL: 'anabranch@localhost' }

/** The head's tree with changes, and with `entries` that git has already. An entry of mode 0 is removed. */
export const writeGitTree = (
  objects: ObjectStore,
  git: GitTip,
  changes: readonly FileChange[],
  entries: readonly GitFile[] = [],
) =>
  withScratch(async (scratch) => {
    const arrivals = changes.flatMap(({ path, after }) => (after ? [{ path, ...after }] : []))
    for (const { hash } of arrivals) await writeFile(join(scratch, hash), readChunks(objects, hash))
    const paths = arrivals.map(({ hash }) => `${join(scratch, hash)}\n`).join('')
    const hashed = await git.text(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input: paths })
    const ids = hashed.split('\n')
    const noId = '0'.repeat(git.head?.length ?? 0)
    const lines = [
      ...changes.filter(({ after }) => !after).map(({ path }) => ({ path, mode: '0', id: noId })),
      ...entries,
      ...arrivals.map(({ path, type }, index) => ({ path, mode: GIT_MODES[type], id: ids[index] })),
    ].map(({ path, mode, id }) => `${mode} ${id}\t${git.prefix}${path}\0`)
    const variables = { GIT_INDEX_FILE: join(scratch, 'index') }
    await git.text(['read-tree', git.head ?? '--empty'], { variables })
    await git.text(['update-index', '-z', '--index-info'], { variables, input: lines.join('') })
    return git.text(['write-tree'], { variables })
  })

/** The variables that stand in for the identity that git lacks. */
export async function missingIdentity(git: Git): Promise<Variables> {
  const variables: Record<string, string> = {}
  for (const role of ['AUTHOR', 'COMMITTER']) {
    if ((await git.ask(['var', `GIT_${role}_IDENT`])) !== null) continue
    for (const [field, value] of Object.entries(STAND_IN)) variables[`GIT_${role}_${field}`] = value
  }
  return variables
}

/** A commit that the stand-in made becomes the present author's. */
export const authoredBy = ({ name, email, date }: Author): Variables => ({
  GIT_AUTHOR_DATE: `@${date}`,
  ...(email !== STAND_IN.EMAIL && name !== '' && { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email }),
})

export const signsCommits = async (git: Git) =>
  (await git.ask(['config', '--type=bool', 'commit.gpgSign'])) === 'true'

const hooksFolder = ({ settings, repository, variables }: GitTarget) =>
  resolve(
    repository.workTree,
    settings.get('core.hookspath')?.replace(/^~(?=\/)/, () => variables.HOME ?? '') ??
      join(repository.commonDirectory, 'hooks'),
  )

/** Those that `git commit` would run. */
export const commitHooks = (git: GitTarget): string[] =>
  ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'].filter(
    (name) => ifVisible(() => accessSync(join(hooksFolder(git), name), constants.X_OK)) !== null,
  )

export interface CommitDraft {
  readonly message: string
  readonly changes: readonly FileChange[]
  readonly author?: Author
}

type Commit = (tree: string, parent: string | null, message: string, variables: Variables) => Promise<string>

export const commitTree =
  (git: Git, flags: string[] = []): Commit =>
  (tree, parent, message, variables) =>
    git.text(['commit-tree', ...flags, tree, ...(parent ? ['-p', parent] : [])], {
      variables,
      input: `${message}\n`,
    })

/** A rule such as `node_modules/` ignores no symlink, and a hook's `git add -A` would commit one. */
function lendFolder(source: string, target: string) {
  if (!statOf(realPathOf(source) ?? source)?.isDirectory()) return symlinkSync(source, target)
  mkdirSync(target)
  writeFileSync(join(target, '.gitignore'), '*\n')
  for (const name of namesIn(source))
    if (name !== '.gitignore') symlinkSync(join(source, name), join(target, name))
}

/** Hooks expect the commit's files around them, so they get a worktree, with the user's installed packages. */
const withHooks = <T>(git: GitTarget, head: string, work: (commit: Commit) => Promise<T>) =>
  withScratch(async (scratch) => {
    const cwd = join(scratch, 'files')
    const ignored = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']
    const packages = splitAtNul(await git.text(ignored))
      .map((path) => path.replace(/\/$/, ''))
      .filter(packageFolderOf)
    await git.text(['worktree', 'add', '--quiet', '--detach', '--no-checkout', cwd, head])
    try {
      return await work(async (tree, _parent, message, variables) => {
        await git.text(['read-tree', '--reset', '-u', tree], { cwd })
        for (const path of packages) {
          if (!openParents(cwd, path) || statOf(join(cwd, path))) continue
          lendFolder(join(git.repository.workTree, path), join(cwd, path))
        }
        const commit = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-']
        await runForUser(git, ['git', '-c', `core.hooksPath=${hooksFolder(git)}`, ...commit], {
          cwd,
          variables,
          input: `${message}\n`,
          code: 'hook-failed',
          failure: 'The commit was refused',
          hint: 'No git branch has changed. Have the agent put that right, or commit without the hooks.',
        })
        return git.text(['rev-parse', 'HEAD'], { cwd })
      })
    } finally {
      await git.ask(['worktree', 'remove', '--force', cwd])
    }
  })

/** Adds commits on top of the head, signed if the user's are. No ref, file or index of theirs changes. */
export async function writeCommits(
  objects: ObjectStore,
  git: GitTarget,
  drafts: readonly CommitDraft[],
  { runHooks = false } = {},
): Promise<{ commits: GitCommit[]; anonymous: boolean }> {
  const identity = await missingIdentity(git)
  async function write(commit: Commit) {
    let { head } = git
    for (const { message, changes, author } of drafts) {
      const tree = await writeGitTree(objects, { ...git, head }, changes)
      head = await commit(tree, head, message, { ...identity, ...(author && authoredBy(author)) })
    }
    return readLog(git, ['--reverse', `--max-count=${drafts.length}`], [head as string])
  }
  const commits =
    runHooks && git.head
      ? await withHooks(git, git.head, write)
      : await write(commitTree(git, (await signsCommits(git)) ? ['-S'] : []))
  return { commits, anonymous: 'GIT_AUTHOR_NAME' in identity }
}

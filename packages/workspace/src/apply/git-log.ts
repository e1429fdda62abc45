import type { Hash, ObjectStore } from '@anabranch/core'
import { splitAtNul } from '../project/git.ts'
import { type GitFile, SUBMODULE, treeOf } from './git-listing.ts'
import type { Git, GitTip } from './git-target.ts'

export interface Author {
  readonly name: string
  readonly email: string
  /** In git's raw format. */
  readonly date: string
}

export interface GitCommit {
  readonly id: string
  readonly parent: string | null
  readonly author: Author
  readonly subject: string
  readonly message: string
  /** Stays the same when the commit is rebased or cherry-picked. */
  readonly key: string
}

const FIELDS = ['%H', '%P', '%an', '%ae', '%ad', '%s', '%B']

/** The commits that `git log` lists for these options and revisions. */
export async function readLog(
  git: Git,
  options: string[],
  revisions: readonly string[],
): Promise<GitCommit[]> {
  const format = ['-z', '--date=raw', '--no-notes', '--no-mailmap', `--format=${FIELDS.join('%x00')}`]
  const input = revisions.map((revision) => `${revision}\n`).join('')
  const fields = splitAtNul(await git.text(['log', ...format, ...options, '--stdin'], { input }))
  const commits: GitCommit[] = []
  for (let at = 0; at < fields.length; at += FIELDS.length) {
    const [id = '', parents, name = '', email = '', date = '', subject = '', message = ''] = fields.slice(
      at,
      at + FIELDS.length,
    )
    const parent = parents?.split(' ')[0] || null
    const key = `${date.split(' ')[0]} ${subject}`
    commits.push({ id, parent, author: { name, email, date }, subject, message: message.trim(), key })
  }
  return commits
}

/** What `git rebase` would pick, oldest first. */
export const commitsBeyond = (git: Git, tip: string, known: readonly (string | null)[]) =>
  readLog(
    git,
    ['--ignore-missing', '--no-merges', '--topo-order', '--reverse'],
    [tip, ...known.flatMap((id) => (id ? `^${id}` : []))],
  )

/** Each of `others` cancels one commit with its key, since a script can make two alike within a second. */
export function withoutKeys<T extends { key: string }>(
  commits: readonly T[],
  others: readonly { key: string }[],
) {
  const counts = new Map<string, number>()
  for (const { key } of others) counts.set(key, (counts.get(key) ?? 0) + 1)
  return commits.filter(({ key }) => {
    const count = counts.get(key) ?? 0
    counts.set(key, count - 1)
    return count <= 0
  })
}

/** The project's files that differ between two commits, as each has them. */
export async function diffCommits(git: Omit<GitTip, 'head'>, from: string | null, to: string) {
  const start = from ?? (await git.text(['hash-object', '-t', 'tree', '--stdin']))
  const fields = splitAtNul(await git.text(['diff-tree', '-r', '-z', '--no-renames', start, to]))
  const [before, after]: [GitFile[], GitFile[]] = [[], []]
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode = '', mode = '', oldId = '', id = ''] = (fields[at] as string).slice(1).split(' ')
    if (!fields[at + 1]?.startsWith(git.prefix)) continue
    const path = (fields[at + 1] as string).slice(git.prefix.length)
    if (Number(oldMode) !== 0) before.push({ path, mode: oldMode, id: oldId })
    if (Number(mode) !== 0) after.push({ path, mode, id })
  }
  return { before, after }
}

export const isFile = ({ mode }: GitFile) => mode !== SUBMODULE

/** Two trees that hold only the files that changed. */
export interface TreeChange {
  readonly before: Hash
  readonly after: Hash
}

export async function storeChange(
  objects: ObjectStore,
  git: Git,
  { before, after }: Awaited<ReturnType<typeof diffCommits>>,
): Promise<TreeChange> {
  return {
    before: await treeOf(objects, git, before.filter(isFile)),
    after: await treeOf(objects, git, after.filter(isFile)),
  }
}

import { AnabranchError, counted, headline, type KeptGit, type Notice } from '@anabranch/core'
import { commitsBeyond, readLog } from '../apply/git-log.ts'
import { type Git, isAncestor } from '../apply/git-target.ts'
import { pick, type Replayed, type Replayer, replay } from './replay.ts'
import type { GitState } from './repository.ts'

export interface GitSides {
  /** The folder's repository as the branch last saw it. Its head is the commit that the branch's own build on. */
  readonly seen: GitState
  readonly own: GitState
  /** The folder's now, which `git` works on. */
  readonly fresh: GitState
  /** The commit that the branch's own are to build on. */
  readonly onto: string | null
  /** `onto` is a ref that the user named, and not the folder's HEAD. */
  readonly isRef: boolean
}

/** Holds the head from before the last replay. */
const BEFORE_UPDATE = 'refs/anabranch/before-update'

const shortName = (ref: string) => ref.replace(/^refs\/(heads|tags)\//, '')

export const ownRefs = ({ seen, own }: Pick<GitSides, 'seen' | 'own'>) =>
  Object.entries(own.refs).filter(([ref, id]) => seen.refs[ref] !== id && !ref.startsWith('refs/remotes/'))

export const ownStash = ({ seen, own }: Pick<GitSides, 'seen' | 'own'>) =>
  own.stash.filter(({ id }) => !seen.stash.some((entry) => entry.id === id))

const setRef = (git: Git, ref: string, id: string, message = 'anabranch update') =>
  git.text(['update-ref', '--no-deref', '--create-reflog', '-m', message || 'stash', ref, id])

/** Adds a branch's commits, git branches, tags and stash to a fresh copy of the folder's repository. */
export async function keepGitState(replayer: Replayer, sides: GitSides) {
  const { git } = replayer
  const { seen, own, fresh, onto } = sides
  const { staged } = own
  const lost: Notice[] = []
  const branches: string[] = []

  async function rebased(base: string | null, tip: string, target: string) {
    const replayed = await replay(replayer, base, tip, target).catch((error: unknown): Replayed => {
      if (!(error instanceof AnabranchError) || error.code !== 'git-failed') throw error
      const message = `The commits up to ${tip.slice(0, 7)} cannot be replayed, so they stay on their old base. ${error.message}`
      lost.push({ code: 'not-replayed', message })
      return { tip, settled: [] }
    })
    for (const { commit, paths, isEmpty } of replayed.settled) {
      const outcome = isEmpty ? 'Nothing is left of it' : 'It is replayed with the conflict settled'
      const message = `The commit "${headline(commit.subject)}" conflicts in ${paths.join(', ')}. ${outcome}, and the original stays in git's reflog as ${commit.id.slice(0, 7)}.`
      lost.push({ code: 'commit-conflict', message })
    }
    const range = [tip, `^${replayed.tip}`, ...(base ? [`^${base}`] : [])]
    const merges = replayed.tip === tip ? [] : await readLog(git, ['--ignore-missing', '--merges'], range)
    for (const { id, subject } of merges) {
      const message = `The merge commit ${id.slice(0, 7)} "${headline(subject)}" is dropped, as in a rebase. Its commits and files stay.`
      lost.push({ code: 'merge-flattened', message })
    }
    return replayed
  }

  /** Returns the ref's name, which is another where the folder has taken it. */
  async function keepRef(ref: string, id: string, isTaken = false): Promise<string> {
    if (!isTaken && (await setRef(git, ref, id).catch(() => null)) !== null) return ref
    const other = ref.replace(
      /(?<=^refs\/[^/]+\/).*/,
      (name) => `${name.replaceAll('/', '-')}-${id.slice(0, 7)}`,
    )
    await setRef(git, other, id)
    const message = `The folder has taken the name ${shortName(ref)}, so the branch's is now ${shortName(other)}.`
    lost.push({ code: 'ref-renamed', message })
    return other
  }

  // An agent that stayed on the user's git branch follows them to another.
  const follows = own.branch === seen.branch && onto === fresh.head
  let current = follows ? fresh.branch : own.branch
  for (const [ref, id] of ownRefs(sides)) {
    if (ref === own.branch && ref === current) continue
    const theirs = fresh.refs[ref]
    const hasMoved = theirs !== undefined && theirs !== seen.refs[ref] && theirs !== id
    const isBranch = ref.startsWith('refs/heads/')
    const name = await keepRef(ref, id, hasMoved && !isBranch)
    if (hasMoved && isBranch) await setRef(git, name, (await rebased(seen.refs[ref] ?? null, id, theirs)).tip)
    if (isBranch) branches.push(shortName(name))
  }

  let [head, commits] = [own.head ?? onto, 0]
  if (own.head && onto) {
    // If the ref lacks some of the branch's base, the ref's new commits are replayed onto the branch instead.
    const isBehind = sides.isRef && seen.head !== null && !(await isAncestor(git, seen.head, onto))
    const { tip } = await (isBehind ? rebased(null, onto, own.head) : rebased(seen.head, own.head, onto))
    head = tip
    commits = (await commitsBeyond(git, head, [onto, seen.head])).length
    if (head !== own.head && own.head !== seen.head) await setRef(git, BEFORE_UPDATE, own.head)
  }
  if (head) {
    for (const id of new Set([own.head ?? head, head])) {
      if (current) current = await keepRef(current, id)
      await setRef(git, 'HEAD', id)
    }
    // Where staged changes cannot be moved, the files still have them.
    const moved =
      staged && head !== own.head && (await pick(replayer, own.head, staged, head).catch(() => null))
    const index = head === own.head ? staged : moved ? moved.tree : null
    await git.text(['read-tree', '--reset', '-i', index ?? head])
  }
  if (current) await git.text(['symbolic-ref', 'HEAD', current])
  if (current && !follows) branches.unshift(shortName(current))

  const stash = ownStash(sides)
  for (const { id, message } of stash) await setRef(git, 'refs/stash', id, message)
  const kept: KeptGit = { commits, branches, stashes: stash.length }
  return { kept, lost }
}

export const describeOwn = (sides: Pick<GitSides, 'seen' | 'own'>) =>
  [
    ...ownRefs(sides).map(([ref]) => shortName(ref)),
    ...(ownStash(sides).length > 0 ? [counted(ownStash(sides).length, 'stash', 'stashes')] : []),
  ].join(', ')

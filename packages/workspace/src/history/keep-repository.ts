import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { KeptGit, Notice } from '@anabranch/core'
import type { Context } from '../api/context.ts'
import { jsonAt, statOf, textAt } from '../disk/entries.ts'
import { type StoredOrigin, untrackedOfOrigin } from '../project/origin.ts'
import type { PinnedRepository } from '../project/pin-git.ts'
import { type UntrackedFiles, untrackedIn } from '../project/untracked.ts'
import type { Variables } from '../shell/variables.ts'
import { keepGitState, ownRefs, ownStash } from './keep-git.ts'
import { type Hooks, hooksAt, keepHooks } from './keep-hooks.ts'
import type { Replayer } from './replay.ts'
import {
  copyRepository,
  filesIn,
  type GitState,
  gitAt,
  objectsIn,
  placeAll,
  placeIn,
  readState,
  textIn,
} from './repository.ts'

/** What the folder's repository was, before an update added the branch's state to the copy of it. */
export type Seen = GitState & { readonly config: string; readonly hooks?: Hooks }

export const seenFile = ({ pinned }: StoredOrigin) => join(dirname(pinned), 'seen.json')

const UNDER_WAY = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  BISECT_LOG: 'bisect',
}

/** One repository of a branch, and what it was given. Null where the branch has removed it. */
export async function openRepository(
  context: Context,
  files: UntrackedFiles,
  origin: StoredOrigin,
  { path, objectFolders }: PinnedRepository,
  { scratch, variables }: { scratch: string; variables: Variables },
) {
  if (!placeIn(files, `${path}/HEAD`)) return null
  const copyOf = async (source: UntrackedFiles, name: string) => {
    const folder = join(scratch, name, path)
    await copyRepository(source, path, folder)
    return gitAt(folder, objectFolders, variables)
  }
  const git = await copyOf(files, 'own')
  const seen = jsonAt<Record<string, Seen>>(seenFile(origin))?.[path] ?? {
    ...(await readState(await copyOf(untrackedOfOrigin(context, origin), 'seen'))),
    config: textAt(join(origin.pinned, path, 'config')) ?? '',
  }
  const seenHooks = async () => seen.hooks ?? hooksAt(join(origin.pinned, path), path)
  return { git, root: join(scratch, 'own'), seen, seenHooks, own: await readState(git) }
}

/** Adds the branch's state to the new copy at `target`. Git's own state is left alone where the branch has none. */
export async function keepRepository(
  files: UntrackedFiles,
  opened: NonNullable<Awaited<ReturnType<typeof openRepository>>>,
  { path, objectFolders, target }: PinnedRepository & { target: string },
  request: Omit<Replayer, 'git'> & { onto?: string; variables: Variables },
) {
  const { seen, own } = opened
  const git = gitAt(target, objectFolders, request.variables)
  const fresh = await readState(git)
  // A ref moves no submodule, and the folder's HEAD has not been taken in.
  const isRef = request.onto !== undefined
  const onto = isRef ? (path === '.git' ? (request.onto ?? null) : seen.head) : fresh.head
  const [config, ownConfig] = [textAt(join(target, 'config')) ?? '', textIn(files, `${path}/config`)]
  const hasMoved = own.head !== seen.head || own.branch !== seen.branch || onto !== fresh.head
  const underWay = Object.entries(UNDER_WAY).filter(
    ([name]) => placeIn(files, `${path}/${name}`) && !statOf(join(target, name)),
  )
  const lost: Notice[] = [...new Set(underWay.map(([, what]) => what))].map((what) => ({
    code: 'git-under-way',
    message: `A git ${what} is under way in ${path}, and will be given up. Its files stay as they are.`,
  }))
  if (placeIn(files, `${path}/worktrees`)) {
    const message = `The worktrees that the branch added to ${path} are cut off from it. Their git branches stay.`
    lost.push({ code: 'git-worktrees', message })
  }
  if (placeIn(files, `${path}/modules`)) {
    const message = `The submodules that the branch cloned into ${path} lose their repositories, with any commits there. Their files stay.`
    lost.push({ code: 'git-submodules', message })
  }
  const hasState =
    hasMoved || own.staged !== seen.staged || ownRefs(opened).length + ownStash(opened).length > 0
  let kept: KeptGit = { commits: 0, branches: [], stashes: 0 }
  if (hasState) {
    await placeAll(await objectsIn(untrackedIn([{ root: opened.root, paths: [path] }], ''), path), target)
    await placeAll(await filesIn(files, path, 'lfs/objects'), target)
    const outcome = await keepGitState({ ...request, git }, { seen, own, fresh, onto, isRef })
    kept = outcome.kept
    lost.push(...outcome.lost)
  }
  // The branch's settings come last, since git must not run here with them.
  if (ownConfig !== seen.config && config === seen.config) writeFileSync(join(target, 'config'), ownConfig)
  else if (ownConfig !== seen.config) {
    const message = `${path}/config changed in the folder too, so the folder's replaces the branch's.`
    lost.push({ code: 'git-config-replaced', message })
  }
  const hooks = await keepHooks(files, path, target, await opened.seenHooks())
  lost.push(...hooks.lost)
  return {
    kept,
    lost,
    seen: { ...fresh, head: isRef ? seen.head : onto, config, hooks: hooks.fresh } satisfies Seen,
  }
}

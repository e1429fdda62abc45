import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  AnabranchError,
  type BranchRecord,
  type Hash,
  type Notice,
  type OpenedFolder,
  toAnabranchError,
} from '@anabranch/core'
import { queues } from '@anabranch/workspace'
import { listPaths } from '../apply/crossing.ts'
import { scopeOf } from '../branches/state.ts'
import { type Engine, perEngine } from '../engine.ts'
import { checkHasFiles } from '../inspect/has-files.ts'
import { resolveBranch } from '../record/resolve.ts'
import { headOf } from './edit-step.ts'
import { allOpened, type Opened, openedAt, saveOpened } from './opened.ts'
import { takeBackDeletions } from './removal.ts'
import { readFolder, takeEdits } from './take-edits.ts'

const SHORTEST_PAUSE_MS = 500
/** A large folder is looked at less often, so that watching it takes a small share of one core. */
const PAUSE_PER_LOOK = 20

/** By folder, and for requests by branch too. */
const turnsOf = perEngine(queues)

/** By folder: records its edits now, without waiting for them to settle. */
const catchUpsOf = perEngine(() => new Map<string, () => Promise<unknown>>())

function withFolder<T>(engine: Engine, folder: string, work: (opened: Opened) => Promise<T>) {
  return turnsOf(engine)(folder, async () => {
    const opened = openedAt(engine, folder)
    return opened ? engine.store.inUse.during(() => work(opened)) : null
  })
}

/** An edit would answer the call that waits for approval, and an undone fork would hide it. */
const canWait = ({ status, hidden }: BranchRecord) => status === 'waiting' || hidden

/** Leaves the branch as it was before the folder began to go. An emptied folder is still watched, for what is put in it next. */
async function afterRemoval(engine: Engine, opened: Opened) {
  const { folder, deletions } = opened
  await takeBackDeletions(engine, opened)
  if (!existsSync(folder)) saveOpened(engine, folder, null)
  else if (deletions) saveOpened(engine, folder, { ...opened, known: deletions.from, deletions: undefined })
}

/** Looks once now, and from then on in the background, for as long as the folder is open. */
async function watch(engine: Engine, folder: string) {
  let seen: Hash | undefined
  let pause = SHORTEST_PAUSE_MS
  let reported = ''

  async function look(opened: Opened, atOnce: boolean) {
    const startedAt = performance.now()
    const branch = engine.store.branches.find(opened.branch)
    if (!branch) return saveOpened(engine, folder, null)
    const reading = await readFolder(engine, branch, opened)
    if (!reading) return branch.status === 'waiting' ? undefined : afterRemoval(engine, opened)
    // Files that are still changing, as in a checkout or a "save all", would make a step of half the work.
    const steady = atOnce || seen === reading.tree
    seen = reading.tree
    const idle = Math.min((performance.now() - startedAt) * PAUSE_PER_LOOK, 10_000)
    pause = Math.max(SHORTEST_PAUSE_MS, steady ? idle : 0)
    if (steady && !canWait(engine.store.branches.get(opened.branch))) await takeEdits(engine, opened, reading)
  }

  // Nobody waits for a look. The edits stay in the folder, and opening it again gives the caller the error.
  const lookOrReport = (atOnce = false) =>
    withFolder(engine, folder, (opened) => look(opened, atOnce)).catch((error) => {
      const { message } = toAnabranchError(error)
      if (!engine.closing.aborted && message !== reported)
        console.error(`The edits in ${folder} are not recorded yet: ${message}`)
      reported = message
    })

  async function keepLooking() {
    do await sleep(pause, undefined, { ref: false })
    while (!engine.closing.aborted && (await lookOrReport()) !== null)
    catchUpsOf(engine).delete(folder)
  }

  await lookOrReport(true)
  catchUpsOf(engine).set(folder, () => lookOrReport(true))
  void keepLooking()
}

/** Records what was edited while no server ran, before any request can build on a branch without it. */
export async function watchOpenedFolders(engine: Engine) {
  await Promise.all(allOpened(engine).map(({ folder }) => watch(engine, folder)))
}

/**
 * Call it before acting on branches, so that a file saved a moment ago counts. What names no branch is
 * passed over, and so is a branch that is busy, since its edits wait for a pause. Without `named`, all are meant.
 */
export async function catchUpWithFolders(engine: Engine, named?: readonly (string | undefined)[]) {
  for (const { folder, branch } of allOpened(engine)) {
    const isMeant = !named || named.some((given) => given && branch.startsWith(given))
    if (isMeant && !engine.loops.isLive(branch)) await catchUpsOf(engine).get(folder)?.()
  }
}

const scratchNotice = (paths: readonly string[]): Notice => ({
  code: 'scratch-files',
  message: `Left out, as an editor's scratch files: ${listPaths(paths)}. To keep one, rename it or \`git add\` it.`,
})

/** Takes the edits in a branch's folder and then does `next`. Null if it has no folder, or none with files. */
async function settle(engine: Engine, branch: BranchRecord, next: (opened: Opened) => unknown) {
  const folder = allOpened(engine).find((each) => each.branch === branch.id)?.folder
  if (folder === undefined) return null
  return withFolder(engine, folder, async (before): Promise<OpenedFolder | null> => {
    const reading = await readFolder(engine, branch, before)
    if (!reading) {
      await takeBackDeletions(engine, before)
      saveOpened(engine, folder, null)
      return null
    }
    const notices = [...(await takeEdits(engine, before, reading))]
    if (reading.scratch.length > 0) notices.push(scratchNotice(reading.scratch))
    const opened = openedAt(engine, folder) ?? before
    await next(opened)
    return { folder, branch: opened.branch, notices }
  })
}

async function showHead(engine: Engine, opened: Opened) {
  const { folder, branch, known, deletions } = opened
  const head = headOf(engine, branch)
  const scope = scopeOf(engine, { id: branch, run: head.run })
  if (
    head.tree !== known &&
    !(await engine.workspace.folders.show(scope, folder, known, head.tree, deletions?.from))
  ) {
    throw new AnabranchError(
      'folder-changing',
      `${folder} is being changed, so it was not brought up to date.`,
      {
        hint: 'Open the branch again when the changes are over.',
        kind: 'conflict',
      },
    )
  }
  saveOpened(engine, folder, { ...opened, shown: head.id, known: head.tree, deletions: undefined })
}

/** A branch has one folder. Asking again records its edits, and then brings it up to the head. */
export async function openFolder(engine: Engine, given: string): Promise<OpenedFolder> {
  const branch = resolveBranch(engine, given)
  return turnsOf(engine)(branch.id, async () => {
    const reopened = await settle(engine, branch, (opened) => showHead(engine, opened))
    if (reopened) return reopened
    const head = headOf(engine, branch.id)
    checkHasFiles(head)
    const { folder, notices } = await engine.workspace.folders.make(scopeOf(engine, branch), head)
    saveOpened(engine, folder, { folder, branch: branch.id, shown: head.id, known: head.tree })
    await watch(engine, folder)
    return { folder, branch: branch.id, notices }
  })
}

/** The folder stays, since its ignored files may hold work that no step does. */
export async function closeFolder(engine: Engine, given: string): Promise<OpenedFolder> {
  const branch = resolveBranch(engine, given)
  const closed = await settle(engine, branch, ({ folder }) => saveOpened(engine, folder, null))
  if (closed) return closed
  throw new AnabranchError('not-open', `Branch ${branch.number} has no open folder.`, {
    hint: 'Open one with `anabranch open BRANCH`.',
    kind: 'not-found',
  })
}

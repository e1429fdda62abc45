import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { queues } from '@anabranch/concurrency'
import {
  AnabranchError,
  type BranchRecord,
  type Hash,
  type Notice,
  type OpenedFolder,
  toAnabranchError,
} from '@anabranch/core'
import { checkHasFiles, headOf, type Needs, resolveBranch, scopeOf } from '@anabranch/graph'
import { listPaths } from '../apply/preview.ts'
import type { Edits } from '../edits/edits.ts'
import { allOpened, type Opened, openedAt, saveOpened } from './opened.ts'
import { takeBackDeletions } from './removal.ts'
import { readFolder, takeEdits } from './take-edits.ts'

const SHORTEST_PAUSE_MS = 500
/** A large folder is looked at less often, so that watching it takes a small share of one core. */
const PAUSE_PER_LOOK = 20

/** An edit would answer the call that waits for approval, and an undone fork would hide it. */
const canWait = ({ status, hidden }: BranchRecord) => status === 'waiting' || hidden

/** Leaves the branch as it was before the folder began to go. An emptied folder is still watched, for what is put in it next. */
async function afterRemoval(deps: EditorDeps, opened: Opened) {
  const { folder, deletions } = opened
  await takeBackDeletions(deps, opened)
  if (!existsSync(folder)) saveOpened(deps, folder, null)
  else if (deletions) saveOpened(deps, folder, { ...opened, known: deletions.from, deletions: undefined })
}

const scratchNotice = (paths: readonly string[]): Notice => ({
  code: 'scratch-files',
  message: `Left out, as an editor's scratch files: ${listPaths(paths)}. To keep one, rename it or \`git add\` it.`,
})

async function showHead(deps: EditorDeps, opened: Opened) {
  const { folder, branch, known, deletions } = opened
  const head = headOf(deps, branch)
  const scope = scopeOf(deps, { id: branch, run: head.run })
  if (
    head.tree !== known &&
    !(await deps.workspace.folders.show(scope, folder, known, head.tree, deletions?.from))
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
  saveOpened(deps, folder, { ...opened, shown: head.id, known: head.tree, deletions: undefined })
}

export type EditorDeps = Needs<'workspace' | 'closing' | 'scheduler' | 'operations'> & { edits: Edits }

/** Branches that are opened as folders, whose edits become steps. */
export async function createEditor(deps: EditorDeps) {
  /** By folder, and for requests by branch too. */
  const inTurn = queues()
  /** By folder: records its edits now, without waiting for them to settle. */
  const catchUps = new Map<string, () => Promise<unknown>>()

  function withFolder<T>(folder: string, work: (opened: Opened) => Promise<T>) {
    return inTurn(folder, async () => {
      const opened = openedAt(deps, folder)
      return opened ? deps.store.inUse.during(() => work(opened)) : null
    })
  }

  /** Looks once now, and from then on in the background, for as long as the folder is open. */
  async function watch(folder: string) {
    let seen: Hash | undefined
    let pause = SHORTEST_PAUSE_MS
    let reported = ''

    async function look(opened: Opened, atOnce: boolean) {
      const startedAt = performance.now()
      const branch = deps.store.branches.find(opened.branch)
      if (!branch) return saveOpened(deps, folder, null)
      const reading = await readFolder(deps, branch, opened)
      if (!reading) return branch.status === 'waiting' ? undefined : afterRemoval(deps, opened)
      // Files that are still changing, as in a checkout or a "save all", would make a step of half the work.
      const steady = atOnce || seen === reading.tree
      seen = reading.tree
      const idle = Math.min((performance.now() - startedAt) * PAUSE_PER_LOOK, 10_000)
      pause = Math.max(SHORTEST_PAUSE_MS, steady ? idle : 0)
      if (steady && !canWait(deps.store.branches.get(opened.branch))) await takeEdits(deps, opened, reading)
    }

    // No caller waits for a background poll. The edits stay in the folder, and opening it again gives the caller the error.
    const lookOrReport = (atOnce = false) =>
      withFolder(folder, (opened) => look(opened, atOnce)).catch((error) => {
        const { message } = toAnabranchError(error)
        if (!deps.closing.aborted && message !== reported)
          console.error(`The edits in ${folder} are not recorded yet: ${message}`)
        reported = message
      })

    async function keepLooking() {
      do await sleep(pause, undefined, { ref: false })
      while (!deps.closing.aborted && (await lookOrReport()) !== null)
      catchUps.delete(folder)
    }

    await lookOrReport(true)
    catchUps.set(folder, () => lookOrReport(true))
    void keepLooking()
  }

  /**
   * Call it before acting on branches, so that a file saved a moment ago counts. What names no branch is
   * passed over, and so is a branch that is busy, since its edits wait for a pause. Without `named`, all are meant.
   */
  async function catchUp(named?: readonly (string | undefined)[]) {
    for (const { folder, branch } of allOpened(deps)) {
      const isMeant = !named || named.some((given) => given && branch.startsWith(given))
      if (isMeant && !deps.scheduler.isBusy(branch)) await catchUps.get(folder)?.()
    }
  }

  /** Takes the edits in a branch's folder and then does `next`. Null if it has no folder, or none with files. */
  async function settle(branch: BranchRecord, next: (opened: Opened) => unknown) {
    const folder = allOpened(deps).find((each) => each.branch === branch.id)?.folder
    if (folder === undefined) return null
    return withFolder(folder, async (before): Promise<OpenedFolder | null> => {
      const reading = await readFolder(deps, branch, before)
      if (!reading) {
        await takeBackDeletions(deps, before)
        saveOpened(deps, folder, null)
        return null
      }
      const notices = [...(await takeEdits(deps, before, reading))]
      if (reading.scratch.length > 0) notices.push(scratchNotice(reading.scratch))
      const opened = openedAt(deps, folder) ?? before
      await next(opened)
      return { folder, branch: opened.branch, notices }
    })
  }

  /** A branch has one folder. Asking again records its edits, and then brings it up to the head. */
  async function openFolder(given: string): Promise<OpenedFolder> {
    const branch = resolveBranch(deps, given)
    return inTurn(branch.id, async () => {
      const reopened = await settle(branch, (opened) => showHead(deps, opened))
      if (reopened) return reopened
      const head = headOf(deps, branch.id)
      checkHasFiles(head)
      const { folder, notices } = await deps.workspace.folders.make(scopeOf(deps, branch), head)
      saveOpened(deps, folder, { folder, branch: branch.id, shown: head.id, known: head.tree })
      await watch(folder)
      return { folder, branch: branch.id, notices }
    })
  }

  /** The folder stays, since its ignored files may hold work that no step does. */
  async function closeFolder(given: string): Promise<OpenedFolder> {
    const branch = resolveBranch(deps, given)
    const closed = await settle(branch, ({ folder }) => saveOpened(deps, folder, null))
    if (closed) return closed
    throw new AnabranchError('not-open', `Branch ${branch.number} has no open folder.`, {
      hint: 'Open one with `anabranch open BRANCH`.',
      kind: 'not-found',
    })
  }

  // What was edited while no server ran is recorded before any request can build on a branch without it.
  await Promise.all(allOpened(deps).map(({ folder }) => watch(folder)))
  return { openFolder, closeFolder, catchUp, close: () => catchUps.clear() }
}

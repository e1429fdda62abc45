import {
  type Approval,
  type BranchId,
  type BranchRecord,
  isActive,
  type Result,
  toAnabranchError,
} from '@anabranch/core'
import { countChanges } from '@anabranch/workspace'
import { childrenOfOpenCall } from '../agents/children.ts'
import { isAllowed } from '../branches/approvals.ts'
import { hasOwnApproval } from '../branches/control.ts'
import { scopeOf, startingTree } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { closeConnections } from '../mcp/pool.ts'
import { takeTurn } from '../model/index.ts'
import { appendStep, promptDraft } from '../record/append.ts'
import { openCalls } from '../record/calls.ts'
import { runCall } from '../tools/run.ts'
import { prepareImportedFork } from '../transfer/index.ts'
import { conclude, endedBy } from './conclude.ts'
import type { Shift } from './loops.ts'

/** Why a loop ends. */
type Rest =
  | { status: 'ended'; result: Result }
  | { status: 'waiting'; approval: Approval }
  | { status: 'stopped' | 'interrupted' }

/** The agent loop. It keeps no state of its own: the next thing to do always follows from the record. */
export async function driveBranch(engine: Engine, id: BranchId, shift: Shift): Promise<void> {
  const { branches } = engine.store
  const startedAt = Date.now()
  try {
    if (!isActive(branches.get(id))) return
    for (;;) {
      const rest = await workUntilRest(engine, id, shift)
      const changes = await changesOf(engine, branches.get(id))
      const branch = branches.get(id)
      if (rest.answerable && !shift.signal.aborted && hasNews(engine, branch, rest.state)) continue
      const activeMs = branch.activeMs + Date.now() - startedAt
      branches.update(id, { approval: null, ...rest.state, changes, activeMs })
      engine.live.clear(branch)
      break
    }
  } catch (error) {
    // The store takes no write, so nothing can tell clients but a call to load everything again.
    branches.pretend(id, {
      status: 'ended',
      approval: null,
      result: endedBy('failed', toAnabranchError(error)),
    })
    engine.live.reset(id)
  }
  await release(engine, id)
}

/** A directory that cannot be put away now is found again when the engine next opens. */
async function release(engine: Engine, id: BranchId) {
  try {
    const branch = engine.store.branches.get(id)
    // An MCP server keeps its state while its branch waits for an approval.
    const servers = closeConnections(engine, (held) => held.branch === id && branch.status !== 'waiting')
    await Promise.all([servers, engine.workspace.release(scopeOf(engine, branch))])
  } catch (error) {
    console.error(`The files of branch ${id} were not put away: ${toAnabranchError(error).message}`)
  }
}

async function workUntilRest(
  engine: Engine,
  id: BranchId,
  shift: Shift,
): Promise<{ state: Rest; answerable: boolean }> {
  const { inUse } = engine.store
  try {
    shift.signal.throwIfAborted()
    const { head } = engine.store.branches.update(id, { status: 'running', approval: null })
    if (engine.history.at(head).record.detail.imported)
      await inUse.during(() => prepareImportedFork(engine, id))
    if (mayReadInbox(engine, engine.store.branches.get(id))) readInbox(engine, id)
    for (;;) {
      const state = await inUse.during(() => advance(engine, id, shift))
      shift.signal.throwIfAborted()
      if (state) return { state, answerable: true }
    }
  } catch (error) {
    const state: Rest = shift.signal.aborted
      ? { status: engine.closing.aborted ? 'interrupted' : 'stopped' }
      : { status: 'ended', result: endedBy('failed', toAnabranchError(error)) }
    return { state, answerable: false }
  }
}

/** Does the one next thing. */
async function advance(engine: Engine, id: BranchId, { signal, pause }: Shift): Promise<Rest | undefined> {
  const headOf = () => engine.history.at(engine.store.branches.get(id).head)
  const ended = headOf().record.detail.final
  const [call] = ended ? [] : openCalls(headOf())
  if (call) {
    const approval = await runCall(engine, id, call, signal)
    return approval && { status: 'waiting', approval }
  }
  // A branch that has ended its turn gets its verdict first, and takes a merge afterwards.
  if (!ended) await pause()
  signal.throwIfAborted()
  readInbox(engine, id)
  const result = headOf().record.detail.final
    ? await conclude(engine, id, signal)
    : await takeTurn(engine, id, signal)
  return result && { status: 'ended', result }
}

/** A message to an agent that has children at work waits for their results. */
const mayReadInbox = (engine: Engine, branch: BranchRecord) =>
  branch.inbox.length > 0 && childrenOfOpenCall(engine, branch).length === 0

/** While the loop was ending, a message came, or the approval that it would wait for was settled. */
function hasNews(engine: Engine, branch: BranchRecord, rest: Rest): boolean {
  if (mayReadInbox(engine, branch)) return true
  if (rest.status !== 'waiting') return false
  const { approval } = rest
  if (hasOwnApproval({ ...branch, approval })) return isAllowed(engine, branch, approval)
  return !engine.store.branches.childrenOf(branch).some((child) => child.approval?.call === approval.call)
}

function readInbox(engine: Engine, id: BranchId) {
  const { inbox } = engine.store.branches.get(id)
  if (inbox.length === 0) return
  engine.store.transaction(() => {
    for (const instruction of inbox) appendStep(engine, id, promptDraft(instruction))
    engine.store.branches.update(id, { inbox: [] })
  })
}

/** Null where the record is too damaged to tell, which the branch's result then says. */
async function changesOf(engine: Engine, branch: BranchRecord) {
  try {
    return await countChanges(
      engine.store.objects,
      startingTree(engine, branch),
      engine.store.steps.get(branch.head).tree,
    )
  } catch {
    return null
  }
}

import type { BranchId, BranchRecord, StepRecord } from '@anabranch/core'
import { isAllowed } from '../branches/approvals.ts'
import { wake, wokenFromStop } from '../branches/control.ts'
import { environmentOf, optionsOf } from '../branches/state.ts'
import type { ToolCall } from '../tools/tool.ts'
import { atRest, type Delegation, WaitsForApproval } from './delegation.ts'

/** The delegation that a tool call stands for. Called again after a stop or a restart, it finds the same children. */
export function delegationOf(call: ToolCall, from?: StepRecord): Delegation {
  const { engine, branch: parent, id: key, signal } = call
  const environment = environmentOf(engine, parent)
  // Otherwise a stopped child was stopped on its own, and stays so.
  const wasStoppedWithThem = wokenFromStop(engine).delete(parent.id)

  function pickUp(id: BranchId) {
    let child = engine.store.branches.get(id)
    if (child.hidden || child.status === 'ended') return
    if (optionsOf(engine, parent).autoApprove && !optionsOf(engine, child).autoApprove) {
      child = engine.store.branches.update(id, { options: { ...child.options, autoApprove: true } })
    }
    const allowed = child.approval && isAllowed(engine, child, child.approval)
    if (allowed || child.status === 'interrupted' || (child.status === 'stopped' && wasStoppedWithThem)) {
      engine.environments.set(id, environment)
      wake(engine, id)
    }
  }

  async function wait(children: readonly BranchRecord[]) {
    const ids = children.map(({ id }) => id)
    // A stop that came while a child was being started has not reached that child.
    if (signal.aborted) await Promise.all(ids.map(engine.loops.stop))
    signal.throwIfAborted()
    ids.forEach(pickUp)
    engine.live.begin(parent, 'delegating', `Waiting for ${children.map(({ number }) => number).join(', ')}`)
    const rested = await atRest(engine, ids, signal)
    const approval = rested.find((child) => child.approval)?.approval
    if (approval) throw new WaitsForApproval(approval)
    return rested
  }

  return {
    engine,
    parent,
    key,
    signal,
    environment,
    wait,
    origin: 'agent',
    from: from ?? engine.store.steps.get(parent.head),
  }
}

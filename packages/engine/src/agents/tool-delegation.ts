import { type BranchId, type BranchRecord, counted, type StepRecord } from '@anabranch/core'
import { isAllowed } from '../branches/approvals.ts'
import { wake } from '../branches/control.ts'
import { environmentOf, optionsOf } from '../branches/state.ts'
import { perEngine } from '../engine.ts'
import type { ToolCall, ToolOutcome } from '../tools/tool.ts'
import { atRest, type Delegation, WaitsForApproval } from './delegation.ts'

/** Parents that only paused for an approval. A child of theirs that is stopped was stopped on its own, and stays so. */
const paused = perEngine(() => new Set<BranchId>())

/** The delegation that a tool call stands for. Called again after a stop or a restart, it finds the same children. */
export function delegationOf(call: ToolCall, from?: StepRecord): Delegation {
  const { engine, branch: parent, id: key, signal } = call
  const environment = environmentOf(engine, parent)
  const wasStoppedWithThem = !paused(engine).delete(parent.id)

  function pickUp(id: BranchId) {
    let child = engine.store.branches.get(id)
    engine.environments.set(id, environment)
    if (
      child.status !== 'ended' &&
      optionsOf(engine, parent).autoApprove &&
      !optionsOf(engine, child).autoApprove
    ) {
      child = engine.store.branches.update(id, { options: { ...child.options, autoApprove: true } })
    }
    const allowed = child.approval && isAllowed(engine, child, child.approval)
    if (allowed || child.status === 'interrupted' || (child.status === 'stopped' && wasStoppedWithThem))
      wake(engine, id)
  }

  async function wait(children: readonly BranchRecord[]) {
    signal.throwIfAborted()
    const ids = children.map(({ id }) => id)
    ids.forEach(pickUp)
    engine.live.begin(parent, 'delegating', `Waiting for ${children.map(({ number }) => number).join(', ')}`)
    const rested = await atRest(engine, ids, signal)
    const approval = rested.find((child) => child.approval)?.approval
    if (!approval) return rested
    paused(engine).add(parent.id)
    throw new WaitsForApproval(approval)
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

const MAX_SUMMARY = 20_000

/** What a parent learns of its children: how each ended, and nothing of how it got there. */
export function report(children: readonly BranchRecord[]): ToolOutcome {
  const results = children.map(({ number, label, status, result, changes }) => ({
    branch: number,
    label,
    verdict: result?.verdict ?? status,
    summary:
      result && result.summary.length > MAX_SUMMARY
        ? `${result.summary.slice(0, MAX_SUMMARY)} [cut]`
        : result?.summary,
    reason: result?.reason?.message,
    output: result?.output,
    artifacts: result?.artifacts ?? [],
    changedFiles: changes?.files,
  }))
  const done = results.filter(({ verdict }) => verdict === 'done').length
  const badge = done === results.length ? `${done} done` : `${done} of ${counted(results.length, 'task')}`
  return { content: JSON.stringify(results, null, 1), detail: { badge } }
}

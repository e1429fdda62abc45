import {
  AnabranchError,
  type Approval,
  type BranchId,
  type BranchRecord,
  type DelegatedTask,
  type Environment,
  type Hash,
  isActive,
  type Origin,
  type StepRecord,
} from '@anabranch/core'
import { admit } from '../branches/admit.ts'
import type { BranchPlan, Brood } from '../branches/create.ts'
import { composeInstruction } from '../branches/instruction.ts'
import type { Engine } from '../engine.ts'
import { LIMITS } from '../limits.ts'
import { runOf } from '../record/resolve.ts'
import { madeByCall } from './children.ts'

/** One request for children, by an agent's tool call or over the API. It can be taken up again by its `key`. */
export interface Delegation {
  readonly engine: Engine
  readonly parent: BranchRecord
  /** The step that forks start from, and whose files fresh agents get. */
  readonly from: StepRecord
  readonly key: string
  readonly origin: Origin
  readonly environment: Environment
  readonly signal: AbortSignal
  /** Returns the branches once they have all come to rest for good. */
  wait(branches: readonly BranchRecord[]): Promise<BranchRecord[]>
}

/** The children made so far, in the order made. */
export const madeBy = ({ engine, parent, key }: Delegation) => madeByCall(engine, parent, key)

export async function plansFor(
  { engine, parent, origin }: Delegation,
  tasks: readonly DelegatedTask[],
  { delegated }: { delegated: boolean },
) {
  const plans: (BranchPlan & { instruction: NonNullable<BranchPlan['instruction']> })[] = []
  for (const { prompt, label, ...options } of tasks) {
    const instruction = await composeInstruction(engine, parent.run, { origin, prompt, options, delegated })
    plans.push({ instruction, label, options })
  }
  return plans
}

/** Checks that `count` more children are allowed. They must be made before anything else is awaited. */
export async function admitChildren(delegation: Delegation, count: number, settings: Hash): Promise<Brood> {
  const { engine, parent, origin, environment, key, signal } = delegation
  await admit(engine, { run: runOf(engine, parent.run), parent, settings, wish: {}, environment, count })
  signal.throwIfAborted()
  if (origin === 'agent') checkAgentLimits(engine, parent, count)
  return { parent, origin, settings, environment, call: key }
}

/** What stops a model that would fork for ever. */
export function checkAgentLimits(engine: Engine, parent: BranchRecord, count: number) {
  const { branches } = engine.store
  const hint = 'Do the work yourself.'
  let depth = 0
  for (let each: BranchRecord | undefined = parent; each?.origin === 'agent'; depth++) {
    each = each.parent ? branches.find(each.parent) : undefined
  }
  if (depth >= LIMITS.agentDepth) {
    throw new AnabranchError(
      'depth-limit',
      `The depth limit is reached: agents can nest ${LIMITS.agentDepth} deep.`,
      { hint },
    )
  }
  const left =
    LIMITS.agentsPerRun - branches.ofRun(parent.run).filter(({ origin }) => origin === 'agent').length
  if (count > Math.min(left, LIMITS.agentsPerCall)) {
    const limits = `${LIMITS.agentsPerCall} in one call and ${LIMITS.agentsPerRun} in a run, of which ${left} are left`
    throw new AnabranchError('count-limit', `The count limit is reached: agents can start ${limits}.`, {
      hint: 'Ask for fewer, or do the work yourself.',
    })
  }
}

/** Waits for branches to stop working, without holding anything that they need. */
export async function atRest(
  engine: Engine,
  ids: readonly BranchId[],
  signal: AbortSignal,
): Promise<BranchRecord[]> {
  const listening = new AbortController()
  const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve, listening))
  try {
    for (;;) {
      signal.throwIfAborted()
      const branches = ids.map((id) => engine.store.branches.get(id))
      const active = branches.filter(isActive)
      if (active.length === 0) return branches
      if (!active.every(({ id }) => engine.loops.isLive(id))) throw new Error('A running child has no loop.')
      await Promise.race([aborted, Promise.all(active.map(({ id }) => engine.loops.settled(id)))])
    }
  } finally {
    listening.abort()
  }
}

/** Thrown through a tool when all that its children lack is an approval. The parent then waits for the same one. */
export class WaitsForApproval extends Error {
  constructor(readonly approval: Approval) {
    super('A child waits for an approval.')
  }
}

import type {
  BranchId,
  BranchRecord,
  Environment,
  ModelChoice,
  ModelWish,
  Result,
  RunRecord,
} from '@anabranch/core'
import { demoProvider } from '@anabranch/models'
import type { Store } from '@anabranch/store'
import type { Engine } from '../engine.ts'
import { appendReply } from '../record/append.ts'
import { requestAt } from '../record/context.ts'

export type ModelDeskOptions = object
export type ModelDesk = object

export const DEFAULT_BUDGET = { budgetUsd: 20, maxSteps: 5000 }

export const createModelDesk = (_home: string, _store: Store, _options?: ModelDeskOptions): ModelDesk => ({})

export function chooseModel(
  _engine: Engine,
  _environment: Environment,
  wish: ModelWish,
  inherited?: ModelChoice,
): ModelChoice {
  return {
    provider: wish.provider ?? inherited?.provider ?? 'anthropic',
    model: wish.model ?? inherited?.model ?? 'claude-opus-5-6',
    effort: wish.effort ?? inherited?.effort,
  }
}

export async function checkModelAccess(
  _engine: Engine,
  _environment: Environment,
  _choice: ModelChoice,
): Promise<void> {}

export function checkBudget(_engine: Engine, _run: RunRecord, _parent: BranchRecord | undefined): void {}

/** Records the model's next reply, or returns the result that ends the branch. */
export async function takeTurn(
  engine: Engine,
  id: BranchId,
  signal: AbortSignal,
): Promise<Result | undefined> {
  const branch = engine.store.branches.get(id)
  engine.live.begin(branch, 'writing')
  const reply = await demoProvider.stream(requestAt(engine, branch.head, branch.settings), {
    signal,
    onDelta: (_kind, text) => engine.live.append(branch, text),
  })
  appendReply(engine, id, reply.blocks)
  return undefined
}

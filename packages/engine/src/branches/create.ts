import {
  type BranchOptions,
  type BranchRecord,
  type Environment,
  type Hash,
  type Instruction,
  type Notice,
  newBranchId,
  type Origin,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import type { Engine } from '../engine.ts'
import { promptDraft, writeStep } from '../record/append.ts'
import { labelFor } from './instruction.ts'

/** What a set of new branches has in common. */
export interface Brood {
  /** Whose forks they are numbered as. Without one, they are roots. */
  parent: BranchRecord | undefined
  origin: Origin
  settings: Hash
  environment: Environment
  /** The agent's tool call that makes them. */
  call?: string | null
}

export interface BranchPlan {
  instruction: Instruction | null
  label?: string
  options?: BranchOptions
}

/** A person's fork is the same work done another way, so it keeps the check. A program's has a task of its own. */
function inheritedOptions({ parent, origin }: Brood): BranchOptions {
  const { network, autoApprove, check, repeat } = parent?.options ?? {}
  if (origin === 'person') return { network, autoApprove, check, repeat }
  return { network, autoApprove, check: parent ? null : undefined }
}

function newBranch(
  engine: Engine,
  run: RunRecord['id'],
  brood: Brood,
  plan: BranchPlan,
): Omit<BranchRecord, 'head' | 'forkedFrom' | 'inbox'> {
  const id = newBranchId()
  const parent = brood.parent?.id ?? null
  engine.environments.set(id, brood.environment)
  return {
    id,
    run,
    number: engine.store.branches.takeNumber(run, parent),
    label: plan.label ?? labelFor(plan.instruction),
    parent,
    status: 'queued',
    result: null,
    origin: brood.origin,
    call: brood.call ?? null,
    instruction: plan.instruction,
    settings: brood.settings,
    options: withOptions(inheritedOptions(brood), plan.options),
    approval: null,
    inFlight: null,
    changes: null,
    archived: false,
    hidden: false,
    createdAt: Date.now(),
    activeMs: 0,
  }
}

/** Like a spread, but an undefined value changes nothing. */
export function withOptions<T extends object>(options: T, changes: Partial<T> = {}): T {
  return {
    ...options,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
  }
}

/**
 * Adds one row per fork, numbered in order, and nothing else: an instruction waits in the inbox
 * until the branch's loop records it. The caller has `admit`ted them, and starts their loops.
 */
export function createForks(
  engine: Engine,
  from: StepRecord,
  brood: Brood,
  plans: readonly BranchPlan[],
): BranchRecord[] {
  return engine.store.transaction(() =>
    plans.map((plan) => {
      const inbox = plan.instruction ? [plan.instruction] : []
      const branch = {
        ...newBranch(engine, from.run, brood, plan),
        head: from.id,
        forkedFrom: from.id,
        inbox,
      }
      engine.store.branches.add(branch)
      return branch
    }),
  )
}

/** Adds a branch with no history, on the files of `base` or else the run's first. */
export function createFresh(
  engine: Engine,
  run: RunRecord,
  base: StepRecord | null,
  brood: Brood,
  plan: BranchPlan & { instruction: Instruction; notices?: readonly Notice[]; imported?: true },
): BranchRecord {
  return engine.store.transaction(() => {
    const fields = newBranch(engine, run.id, brood, plan)
    const place = { parent: null, base: base?.id ?? null, files: base ?? run.start }
    const draft = promptDraft(plan.instruction)
    if (plan.notices?.length) draft.detail = { ...draft.detail, notices: [...plan.notices] }
    // In an imported run there are no files to start from, so the loop takes the folder's first.
    if (plan.imported) draft.detail = { ...draft.detail, imported: true }
    const first = writeStep(engine, fields, place, draft)
    const branch = { ...fields, head: first.id, forkedFrom: null, inbox: [] }
    engine.store.branches.add(branch)
    return branch
  })
}

export function startLoops<Branches extends readonly BranchRecord[]>(
  engine: Engine,
  branches: Branches,
): Branches {
  for (const branch of branches) engine.loops.start(branch.id)
  return branches
}

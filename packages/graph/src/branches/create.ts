import type { StepDraft } from '@anabranch/conversation'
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
import type { Kernel } from '../kernel/kernel.ts'
import { joinLists } from '../record/branch-info.ts'
import { appendStep, writeStep } from '../steps/append.ts'
import { promptStep } from '../steps/prompt.ts'
import { labelFor } from './instruction.ts'

/** What a set of new branches has in common. */
export interface ForkGroup {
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

/** The options that say what commands get and reach, which every kind of fork keeps. */
export function accessOptions({
  network,
  setup,
  allowHosts,
  allowRegistries,
  env,
  hide,
  image,
  workers,
  sendIgnored,
}: BranchOptions = {}) {
  return { network, setup, allowHosts, allowRegistries, env, hide, image, workers, sendIgnored }
}

/** A person's fork is the same work done another way, so it keeps the check. A program's has a task of its own. */
function inheritedOptions({ parent, origin }: ForkGroup): BranchOptions {
  const { autoApprove, check, repeat, checkRetries } = parent?.options ?? {}
  const access = { ...accessOptions(parent?.options), autoApprove }
  if (origin === 'person') return { ...access, check, repeat, checkRetries }
  return { ...access, check: parent ? null : undefined }
}

/** A planner's helpers change nothing either, nor does a fork that just goes on. One with a task carries the plan out. */
const inheritedPlanMode = ({ parent, origin }: ForkGroup, { instruction }: BranchPlan): BranchOptions =>
  parent?.options.plan && (origin === 'agent' || !instruction) ? { plan: true } : {}

export const BLANK_BRANCH = {
  approval: null,
  inFlight: null,
  changes: null,
  archived: false,
  hidden: false,
  activeMs: 0,
} as const

function newBranch(
  kernel: Kernel,
  run: RunRecord['id'],
  group: ForkGroup,
  plan: BranchPlan,
): Omit<BranchRecord, 'head' | 'forkedFrom' | 'inbox'> {
  const id = newBranchId()
  const parent = group.parent?.id ?? null
  kernel.environments.set(id, group.environment)
  return {
    id,
    run,
    number: kernel.writer.takeNumber(run, parent),
    label: plan.label ?? labelFor(plan.instruction),
    parent,
    status: 'queued',
    result: null,
    origin: group.origin,
    call: group.call ?? null,
    instruction: plan.instruction,
    settings: group.settings,
    options: addOptions({ ...inheritedOptions(group), ...inheritedPlanMode(group, plan) }, plan.options),
    ...BLANK_BRANCH,
    createdAt: Date.now(),
  }
}

/** Like a spread, but an undefined value changes nothing. */
export function withOptions<T extends object>(options: T, changes: Partial<T> = {}): T {
  return {
    ...options,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
  }
}

/** For a branch that starts or goes on: a host, a variable or a hidden file is added to those that it has. */
export const addOptions = (options: BranchOptions, added?: BranchOptions) =>
  withOptions(withOptions(options, added), joinLists(options, added))

/**
 * Adds one row, and any `first` steps, which no driver made. An instruction waits in the inbox
 * until the branch's loop records it. Call it in a transaction, after admitting the fork, and then start its loop.
 */
export function createFork(
  kernel: Kernel,
  from: StepRecord,
  group: ForkGroup,
  plan: BranchPlan,
  first: readonly StepDraft[] = [],
): BranchRecord {
  const inbox = plan.instruction ? [plan.instruction] : []
  const branch = { ...newBranch(kernel, from.run, group, plan), head: from.id, forkedFrom: from.id, inbox }
  kernel.writer.addBranch(branch)
  for (const draft of first) appendStep(kernel, branch.id, draft)
  return first.length > 0 ? kernel.store.branches.get(branch.id) : branch
}

/** Adds a branch with no history, on the files of `base` or else the run's first. */
export function createFresh(
  kernel: Kernel,
  run: RunRecord,
  base: StepRecord | null,
  group: ForkGroup,
  plan: BranchPlan & {
    instruction: Instruction
    notices?: readonly Notice[]
    hasFiles?: boolean
    git?: string
  },
): BranchRecord {
  return kernel.store.transaction(() => {
    const fields = newBranch(kernel, run.id, group, plan)
    const place = { parent: null, base: base?.id ?? null, files: base ?? run.start }
    const draft = promptStep(kernel, fields, null, plan.instruction, plan.git)
    if (plan.notices?.length) draft.detail = { ...draft.detail, notices: [...plan.notices] }
    // A run that was imported from a log has no files to start from, so the loop gets them first.
    if (plan.hasFiles === false) draft.detail = { ...draft.detail, hasFiles: false }
    const first = writeStep(kernel, fields, place, draft)
    const branch = { ...fields, head: first.id, forkedFrom: null, inbox: [] }
    kernel.writer.addBranch(branch)
    return branch
  })
}

export function startLoops<Branches extends readonly BranchRecord[]>(
  kernel: Kernel,
  branches: Branches,
): Branches {
  for (const branch of branches) kernel.scheduler.start(branch.id)
  return branches
}

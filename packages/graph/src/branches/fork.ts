import {
  AnabranchError,
  type BranchRecord,
  type Fork,
  hasFiles,
  type ModelSelection,
  type ResumeRequest,
  type StepRecord,
  variantsOf,
} from '@anabranch/core'
import { readListing } from '@anabranch/trees'
import type { Kernel } from '../kernel/kernel.ts'
import type { Records } from '../record/records.ts'
import { resolveBranch, resolvePoint, runOf } from '../record/resolve.ts'
import { hasAsked } from '../record/results.ts'
import { admitGroup, checkCount, checkResumable } from './admit.ts'
import { addOptions, type BranchPlan, createFork, createFresh, type ForkGroup, startLoops } from './create.ts'
import { composeInstruction, labelFor } from './instruction.ts'
import { manualStepOf, repeatManualStep } from './manual-step.ts'
import { recordFork } from './operations.ts'

/** Forks after a step, or a branch's head: one fork per variant, `count` times each. */
export async function forkStep(kernel: Kernel, given: string, request: Fork): Promise<BranchRecord[]> {
  const { variants, count = 1, origin = 'person', options } = request
  const { step, branch } = resolvePoint(kernel, given)
  const parent = request.parent === undefined ? branch : branchContaining(kernel, step, request.parent)

  checkCount(variants.length * count)
  checkIntact(kernel, step)

  const plans: (BranchPlan & { selection: ModelSelection })[] = []
  for (const { prompt, label, images, params, selection, who } of variantsOf(request)) {
    if (prompt === undefined) checkResumable(kernel, step)
    const task = { images, params, origin, options, delegated: origin === 'script' }
    const instruction =
      prompt === undefined ? null : await composeInstruction(kernel, step.run, { ...task, prompt })
    const name = label ?? `${who ? `${who}: ` : ''}${labelFor(instruction)}`
    for (let copy = 1; copy <= count; copy++)
      plans.push({ selection, instruction, options, label: count > 1 ? `${name} #${copy}` : name })
  }

  const admission = { run: step.run, parent, settings: step.settings, origin, count: plans.length }
  const groups = new Map<string, ForkGroup>()
  for (const { selection } of plans) {
    const key = JSON.stringify(selection)
    if (!groups.has(key)) groups.set(key, await admitGroup(kernel, admission, { ...request, ...selection }))
  }
  const forks = kernel.store.transaction(() => {
    const created = plans.map((plan) =>
      createFork(kernel, step, groups.get(JSON.stringify(plan.selection)) as ForkGroup, plan),
    )
    // The parent's view says whether its question has been answered.
    if (parent && hasAsked(parent))
      kernel.store.events.add({ type: 'branch', run: step.run, subject: parent.id })
    if (origin === 'person') recordFork(kernel, created)
    return created
  })
  return startLoops(kernel, forks)
}

/** "fix it (retry 1)", with the first number that no other branch of the run has. */
function retryLabel({ store }: Records, { run, label }: BranchRecord): string {
  const taken = new Set(store.branches.ofRun(run).flatMap((other) => (other.hidden ? [] : other.label)))
  const name = label.replace(/ \(retry \d+\)$/, '').slice(0, 180)
  let number = 1
  while (taken.has(`${name} (retry ${number})`)) number++
  return `${name} (retry ${number})`
}

function branchContaining(records: Records, step: StepRecord, given: string): BranchRecord {
  const branch = resolveBranch(records, given)
  if (records.history.path(branch.head)[step.depth - 1]?.record.id === step.id) return branch
  throw new AnabranchError(
    'unknown-step',
    `"${step.name}" is not in the history of branch ${branch.number}.`,
    {
      hint: 'Leave `parent` out, or give a step from its log.',
    },
  )
}

/** Checks the step's own objects. Its ancestors' are checked as they are read, so a fork costs the same at any depth. */
export function checkIntact({ store }: Records, step: StepRecord) {
  store.objects.read(step.content)
  readListing(store.objects, step.tree)
}

/** Starts a sibling from the same point with the same instruction. The branch itself stays as it is. */
export async function retryBranch(
  kernel: Kernel,
  given: string,
  { label, ...request }: ResumeRequest & { label?: string } = {},
): Promise<BranchRecord> {
  const branch = resolveBranch(kernel, given)
  const { store } = kernel
  const run = runOf(kernel, branch.run)
  const parent = branch.parent ? store.branches.find(branch.parent) : undefined

  const { instruction, forkedFrom } = branch
  const planNow = () => ({
    label: label ?? retryLabel(kernel, branch),
    options: addOptions(branch.options, request.options),
  })

  const from = forkedFrom && store.steps.get(forkedFrom)
  if (from && !instruction && !manualStepOf(kernel, branch)) checkResumable(kernel, from)
  const admission = { run: run.id, parent, settings: branch.settings, origin: branch.origin, caller: branch }
  const group = { ...(await admitGroup(kernel, admission, request)), call: branch.call }
  const retry = store.transaction(() => {
    const created = from ? createFork(kernel, from, group, { ...planNow(), instruction }) : freshAgain()
    if (branch.origin === 'person') recordFork(kernel, [created])
    return repeatManualStep(kernel, branch, created)
  })
  kernel.scheduler.start(retry.id)
  return retry

  function freshAgain() {
    if (!instruction) {
      throw new AnabranchError(
        'nothing-to-retry',
        `Branch ${branch.number} did not start from an instruction.`,
        {
          hint: 'Fork one of its steps instead.',
        },
      )
    }
    const first = kernel.history.path(branch.head)[0]?.record
    const base = first?.base ? store.steps.get(first.base) : null
    return createFresh(kernel, run, base, group, {
      ...planNow(),
      instruction,
      hasFiles: first && hasFiles(first),
    })
  }
}

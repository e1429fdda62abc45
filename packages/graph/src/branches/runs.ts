import { checkVariables } from '@anabranch/commands'
import {
  type AddRoot,
  type BranchOptions,
  type BranchRecord,
  headline,
  type Instruction,
  type Notice,
  type RunOptions,
  type RunRecord,
  type Settings,
  type StartRun,
} from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import { firstSettingsOf, joinLists, rememberedSetup } from '../record/branch-info.ts'
import { resolveRun, runOf } from '../record/resolve.ts'
import { admitGroup } from './admit.ts'
import { enqueueAllowed } from './approvals.ts'
import { createFresh, withOptions } from './create.ts'
import { composeInstruction } from './instruction.ts'
import { rememberOptions } from './remember.ts'

export const defaultRunOptions = (): RunOptions => ({
  check: null,
  repeat: 1,
  network: false,
  autoApprove: false,
  cacheTtl: '5m',
  budgetUsd: 20,
  maxSteps: 5000,
})

export function runRecord(
  fields: Pick<RunRecord, 'id' | 'title' | 'project' | 'start'> & Partial<RunRecord>,
): RunRecord {
  const now = Date.now()
  const usual = { options: defaultRunOptions(), scripted: false, archived: false, hidden: false }
  return { ...fields, ...withOptions({ ...usual, createdAt: now, updatedAt: now }, fields) }
}

export interface NewRun
  extends Pick<RunRecord, 'id' | 'project' | 'start'>,
    Pick<StartRun, 'title' | 'label' | 'options' | 'branchOptions' | 'environment'> {
  settings: Settings
  instruction: Instruction
  notices?: readonly Notice[]
  scripted?: boolean
  /** The folder's git state, in words. */
  git?: string
}

/** Records a run and starts its root branch, which it returns. */
export function createRun(kernel: Kernel, request: NewRun): BranchRecord {
  const { plan, ...options } = request.options ?? {}
  const { id, project, start, instruction, scripted, title = headline(instruction.text, 80) } = request
  const environment = request.environment ?? kernel.environment
  checkVariables(joinLists(request.options ?? {}, request.branchOptions).env, environment)
  const defaults = withOptions(defaultRunOptions(), { setup: rememberedSetup(kernel, project) ?? undefined })
  const run = runRecord({
    id,
    project,
    start,
    title,
    scripted,
    options: withOptions(defaults, options),
  })
  const root = kernel.store.transaction(() => {
    kernel.store.runs.add(run)
    for (const options of [request.options, request.branchOptions]) rememberOptions(kernel, run, options)
    const group = {
      parent: undefined,
      origin: instruction.origin,
      settings: kernel.store.objects.writeJson(request.settings),
      environment,
    }
    const own = withOptions<BranchOptions>({ plan }, request.branchOptions)
    return createFresh(kernel, run, null, group, { ...request, options: own })
  })
  kernel.scheduler.start(root.id)
  return root
}

/** Adds a root: a fresh agent on the run's first files, with the run's own system text and tools. */
export async function addRoot(kernel: Kernel, run: RunRecord, request: AddRoot): Promise<BranchRecord> {
  const { origin = 'person', label, options } = request
  const instruction = await composeInstruction(kernel, run.id, { ...request, origin })
  const settings = firstSettingsOf(kernel, run)
  const group = await admitGroup(kernel, { run: run.id, parent: undefined, settings, origin }, request)
  const root = createFresh(kernel, run, null, group, { instruction, label, options })
  kernel.scheduler.start(root.id)
  return root
}

export function changeRun(
  kernel: Kernel,
  given: string,
  change: { title?: string; archived?: boolean; options?: Partial<RunOptions> },
) {
  const run = resolveRun(kernel, given)
  kernel.store.runs.update(run, {
    title: change.title ?? run.title,
    archived: change.archived ?? run.archived,
    options: withOptions(run.options, change.options),
  })
  rememberOptions(kernel, run, change.options)
  enqueueAllowed(kernel, run)
  return runOf(kernel, run.id)
}

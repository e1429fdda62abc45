import { isDeepStrictEqual } from 'node:util'
import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  type Hash,
  headline,
  isActive,
  newBranchId,
  type RunId,
  type StepContent,
  type StepId,
  type StepRecord,
  textOf,
} from '@anabranch/core'
import { IMPORTED_BRANCH } from '@anabranch/graph'
import { NOTHING_SAID } from '@anabranch/transcripts'
import type { ImportsDeps } from './feature.ts'

/** A branch as the import would leave it. */
interface PlannedBranch {
  readonly id: BranchId
  head: StepId
  /** Where the store has its head, or else how it begins. */
  readonly from: { head: StepId } | { first: NewStep; label: string | undefined }
}

type NewStep = Pick<StepRecord, 'id' | 'parent' | 'base' | 'kind' | 'name' | 'content' | 'createdAt'>

/** Decides which branch each new step of a log is on: the first to follow a head continues it. */
export function logBranches(deps: ImportsDeps, run: RunId, settings: Hash) {
  const { store } = deps
  const { addBranch, moveBranch, takeNumber } = deps.importer
  const blocksOf = (step: Pick<StepRecord, 'content'>) =>
    store.objects.readJson<StepContent>(step.content).blocks
  const planned: PlannedBranch[] = []
  const byHead = new Map<StepId | null, PlannedBranch>()
  /** The last message of each stored branch, by its parent, unless this log has it too. */
  const lastMessages = new Map<StepId | null, { message: StepRecord; plan: PlannedBranch }>()

  for (const branch of store.branches.ofRun(run)) {
    let message = store.steps.get(branch.head)
    const isOurs = branch.origin === 'import' && message.detail.imported && message.branch === branch.id
    if (!isOurs || branch.hidden || isActive(branch)) continue
    const plan = { id: branch.id, head: branch.head, from: { head: branch.head } }
    planned.push(plan)
    byHead.set(plan.head, plan)
    while (message.kind === 'tool' && message.parent) message = store.steps.get(message.parent)
    if (message.parent) lastMessages.set(message.parent, { message, plan })
  }

  /** A log that was imported in the middle of a message has a longer one there now. */
  function outgrownBy(step: NewStep) {
    const last = lastMessages.get(step.parent)
    if (last?.message.kind !== step.kind || last.message.createdAt !== step.createdAt) return undefined
    const [before, now] = [blocksOf(last.message), blocksOf(step)]
    const hasGrown = now.length > before.length && isDeepStrictEqual(before, now.slice(0, before.length))
    return hasGrown || textOf(before) === NOTHING_SAID.reply ? last : undefined
  }

  function outcomeAt(id: StepId): Pick<BranchRecord, 'status' | 'result'> {
    const head = store.steps.get(id)
    if (!head.detail.final) return { status: 'stopped', result: null }
    const verdict = head.detail.failed ? 'failed' : 'done'
    return { status: 'ended', result: { verdict, summary: textOf(blocksOf(head)), artifacts: [] } }
  }

  function add({ id, head }: PlannedBranch, first: NewStep, label: string | undefined) {
    const above = first.parent ?? first.base
    const parent = (above && store.branches.find(store.steps.get(above).branch)?.id) ?? null
    const text = first.parent && first.kind === 'prompt' ? textOf(blocksOf(first)) : ''
    const number = takeNumber(run, parent)
    addBranch({
      ...IMPORTED_BRANCH,
      ...outcomeAt(head),
      id,
      run,
      number,
      label:
        headline(label ?? '', 40) ||
        headline((number === '1' && store.runs.find(run)?.title) || first.name, 40),
      parent,
      forkedFrom: first.parent,
      head,
      instruction: text ? { origin: 'import', text } : null,
      settings,
      createdAt: first.createdAt,
    })
  }

  function move({ id, head }: PlannedBranch, from: StepId) {
    const branch = store.branches.find(id)
    if (branch?.head !== from || isActive(branch)) {
      throw new AnabranchError('run-changed', 'A branch changed while more was being imported into it.', {
        hint: 'Import it again.',
        kind: 'conflict',
      })
    }
    moveBranch(branch, { head, ...outcomeAt(head) })
  }

  return {
    /** The log has this step, which the store has already. */
    met(step: StepRecord) {
      if (lastMessages.get(step.parent)?.message.id === step.id) lastMessages.delete(step.parent)
    },
    /** `replaces` is the shorter message whose place the step takes. */
    place(step: NewStep, label: string | undefined): { branch: BranchId; replaces?: StepRecord } {
      const outgrown = byHead.has(step.parent) ? undefined : outgrownBy(step)
      let plan = outgrown?.plan ?? byHead.get(step.parent)
      if (outgrown) lastMessages.delete(step.parent)
      if (plan) byHead.delete(plan.head)
      else {
        plan = { id: newBranchId(), head: step.id, from: { first: step, label } }
        planned.push(plan)
      }
      plan.head = step.id
      byHead.set(step.id, plan)
      return { branch: plan.id, replaces: outgrown?.message }
    },
    /** Returns how many branches are new. */
    publish(): number {
      for (const plan of planned) {
        if ('first' in plan.from) add(plan, plan.from.first, plan.from.label)
        else if (plan.head !== plan.from.head) move(plan, plan.from.head)
      }
      return planned.filter(({ from }) => 'first' in from).length
    },
  }
}

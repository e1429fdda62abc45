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
import { NOTHING_SAID } from '@anabranch/transcripts'
import type { Engine } from '../../engine.ts'
import { restingBranch } from './resting-branch.ts'

/** A branch as the import would leave it. */
interface Line {
  readonly id: BranchId
  head: StepId
  /** Where the store has its head, or else how it begins. */
  readonly from: { head: StepId } | { first: Newcomer; label: string | undefined }
}

type Newcomer = Pick<StepRecord, 'id' | 'parent' | 'base' | 'kind' | 'name' | 'content' | 'createdAt'>

/** Decides which branch each new step of a log is on: the first to follow a head continues it. */
export function logBranches(engine: Engine, run: RunId, settings: Hash) {
  const { store } = engine
  const blocksOf = (step: Pick<StepRecord, 'content'>) =>
    store.objects.readJson<StepContent>(step.content).blocks
  const lines: Line[] = []
  const byHead = new Map<StepId | null, Line>()
  /** The last message of each stored branch, by its parent, unless this log has it too. */
  const lastMessages = new Map<StepId | null, { message: StepRecord; line: Line }>()

  for (const branch of store.branches.ofRun(run)) {
    let message = store.steps.get(branch.head)
    const isOurs = branch.origin === 'import' && message.detail.imported && message.branch === branch.id
    if (!isOurs || branch.hidden || isActive(branch)) continue
    const line = { id: branch.id, head: branch.head, from: { head: branch.head } }
    lines.push(line)
    byHead.set(line.head, line)
    while (message.kind === 'tool' && message.parent) message = store.steps.get(message.parent)
    if (message.parent) lastMessages.set(message.parent, { message, line })
  }

  /** A log that was imported in the middle of a message has a longer one there now. */
  function outgrownBy(step: Newcomer) {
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

  function add({ id, head }: Line, first: Newcomer, label: string | undefined) {
    const above = first.parent ?? first.base
    const parent = (above && store.branches.find(store.steps.get(above).branch)?.id) ?? null
    const text = first.parent && first.kind === 'prompt' ? textOf(blocksOf(first)) : ''
    const number = store.branches.takeNumber(run, parent)
    store.branches.add({
      ...restingBranch,
      ...outcomeAt(head),
      id,
      run,
      number,
      label: headline(label ?? '', 40) || (number === '1' ? 'main' : headline(first.name, 40)),
      parent,
      forkedFrom: first.parent,
      head,
      instruction: text ? { origin: 'import', text } : null,
      settings,
      createdAt: first.createdAt,
    })
  }

  function move({ id, head }: Line, from: StepId) {
    const branch = store.branches.find(id)
    if (branch?.head !== from || isActive(branch)) {
      throw new AnabranchError('run-changed', 'A branch changed while more was being imported into it.', {
        hint: 'Import it again.',
        kind: 'conflict',
      })
    }
    store.branches.update(id, { head, ...outcomeAt(head) })
  }

  return {
    /** The log has this step, which the store has already. */
    met(step: StepRecord) {
      if (lastMessages.get(step.parent)?.message.id === step.id) lastMessages.delete(step.parent)
    },
    /** `replaces` is the shorter message whose place the step takes. */
    place(step: Newcomer, label: string | undefined): { branch: BranchId; replaces?: StepRecord } {
      const outgrown = byHead.has(step.parent) ? undefined : outgrownBy(step)
      let line = outgrown?.line ?? byHead.get(step.parent)
      if (outgrown) lastMessages.delete(step.parent)
      if (line) byHead.delete(line.head)
      else {
        line = { id: newBranchId(), head: step.id, from: { first: step, label } }
        lines.push(line)
      }
      line.head = step.id
      byHead.set(step.id, line)
      return { branch: line.id, replaces: outgrown?.message }
    },
    /** Returns how many branches are new. */
    publish(): number {
      for (const line of lines) {
        if ('first' in line.from) add(line, line.from.first, line.from.label)
        else if (line.head !== line.from.head) move(line, line.from.head)
      }
      return lines.filter(({ from }) => 'first' in from).length
    },
  }
}

import {
  type Block,
  type BranchId,
  type BranchRecord,
  type Files,
  type Frozen,
  headline,
  type Instruction,
  newStepId,
  type PromptBlock,
  type StepContent,
  type StepDetail,
  type StepId,
  type StepKind,
  type StepRecord,
} from '@anabranch/core'
import { childrenOfOpenCall } from '../agents/children.ts'
import { report } from '../agents/report.ts'
import type { Engine } from '../engine.ts'
import { type Call, openCalls } from './calls.ts'
import { claimName, describeReply } from './names.ts'

export interface StepDraft {
  kind: StepKind
  /** Shortened, and numbered if the history already has it. */
  name: string
  content: Frozen<StepContent>
  /** By default, the head's. */
  files?: Files
  merged?: readonly StepId[]
  reads?: readonly string[]
  detail?: StepDetail
}

type Place = { parent: StepId; base?: undefined } | { parent: null; base: StepId | null; files: Files }

/** Writes a step and its event, and moves no head. Call it in a transaction. */
export function writeStep(
  { store, history }: Engine,
  branch: Pick<BranchRecord, 'id' | 'run' | 'settings'>,
  place: Place,
  draft: StepDraft,
): StepRecord {
  const parent = place.parent === null ? null : history.at(place.parent)
  const files = draft.files ?? (place.parent === null ? place.files : history.at(place.parent).record)
  const { name, keep } = claimName(parent, headline(draft.name) || draft.kind)
  const json = JSON.stringify(draft.content)
  const step = store.steps.add({
    id: newStepId(),
    run: branch.run,
    branch: branch.id,
    parent: place.parent,
    base: place.base ?? null,
    merged: draft.merged ?? [],
    kind: draft.kind,
    name,
    depth: (parent?.record.depth ?? 0) + 1,
    content: store.objects.write(Buffer.from(json)),
    tree: files.tree,
    layers: files.layers,
    settings: branch.settings,
    reads: draft.reads ?? [],
    detail: draft.detail ?? {},
    createdAt: Date.now(),
  })
  keep(history.adopt(step, json))
  if (parent) history.forget(parent.record.id)
  store.events.add({ type: 'step', run: step.run, subject: step.id })
  return step
}

/**
 * Records a step and moves the branch's head to it, in one transaction. Before anything but a
 * tool result, open calls are answered. Outside the branch's loop, call it within `loops.atRest`.
 */
export function appendStep(engine: Engine, branchId: BranchId, draft: StepDraft): StepRecord {
  return engine.store.transaction(() => {
    let branch = engine.store.branches.get(branchId)
    if (draft.kind !== 'tool' && openCalls(engine.history.at(branch.head)).length > 0) {
      closeOpenCalls(engine, branchId)
      branch = engine.store.branches.get(branchId)
    }
    const step = writeStep(engine, branch, { parent: branch.head }, draft)
    engine.store.branches.advance(branch, step.id)
    engine.live.clear(branch)
    return step
  })
}

export interface ToolAnswer extends Pick<StepDraft, 'files' | 'reads' | 'detail'> {
  content: string | readonly PromptBlock[]
  failed?: boolean
}

export function appendToolResult(
  engine: Engine,
  branch: BranchId,
  call: Call,
  answer: ToolAnswer,
): StepRecord {
  const { content, failed, detail, files, reads } = answer
  // The API refuses blank text.
  const blocks =
    typeof content === 'string' ? [textBlock(/\S/.test(content) ? content : '(no output)')] : content
  const flag = failed ? { is_error: true } : {}
  const external =
    engine.tools.find(call.name)?.external && engine.store.branches.get(branch).inFlight === call.id
  return appendStep(engine, branch, {
    kind: 'tool',
    name: engine.tools.titleOf(call),
    content: { blocks: [{ type: 'tool_result', tool_use_id: call.id, content: blocks, ...flag }] },
    files,
    reads,
    detail: {
      tool: call.name,
      ...(external && { external }),
      ...(failed && !detail?.notRun ? { failed: true } : {}),
      ...detail,
    },
  })
}

const NOT_RUN: ToolAnswer = {
  content: 'Not run: the conversation went on before this call started.',
  failed: true,
  detail: { notRun: true, badge: 'not run' },
}

export const OUTCOME_UNKNOWN: ToolAnswer = {
  content:
    'This command started, but was interrupted before its outcome was recorded. Its changes to the files were not kept, and it may have had effects elsewhere. It was not run again: decide whether that is safe.',
  failed: true,
  detail: { badge: 'interrupted' },
}

const YOU_ARE_A_FORK: ToolAnswer = {
  content: 'You are a fork, and your task follows.',
  detail: { badge: 'this fork' },
}

/** Answers every open call without running it. Call it in a transaction. */
export function closeOpenCalls(engine: Engine, branchId: BranchId) {
  const { branches } = engine.store
  const branch = branches.get(branchId)
  // Their parent no longer waits for them, so nothing would take up one that is not finished.
  const children = childrenOfOpenCall(engine, branch).map((child) =>
    child.status === 'waiting' || child.status === 'interrupted'
      ? branches.update(child.id, { status: 'stopped', approval: null })
      : child,
  )
  for (const call of openCalls(engine.history.at(branch.head))) {
    let answer = call.id === branch.inFlight ? OUTCOME_UNKNOWN : NOT_RUN
    if (call.id === branch.call && branch.head === branch.forkedFrom) answer = YOU_ARE_A_FORK
    if (call.id === children[0]?.call) answer = report(children)
    appendToolResult(engine, branchId, call, answer)
  }
}

/** Half of a surrogate pair, left by cutting text, would make the API refuse every later request. */
export const textBlock = (text: string) => ({ type: 'text' as const, text: Buffer.from(text).toString() })

export const promptDraft = ({ origin, text, blocks }: Instruction): StepDraft => ({
  kind: 'prompt',
  name: text,
  content: { blocks: blocks ?? [textBlock(text)] },
  detail: { origin },
})

/** Records a model's reply as it came. Without a call it is final, unless `detail` says otherwise. */
export function appendReply(engine: Engine, branch: BranchId, blocks: Frozen<Block[]>, detail?: StepDetail) {
  const reply = describeReply(blocks)
  return appendStep(engine, branch, {
    kind: 'reply',
    name: reply.name,
    content: { blocks },
    detail: { ...reply.detail, ...detail },
  })
}

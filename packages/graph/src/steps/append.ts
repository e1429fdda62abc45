import {
  type Call,
  claimName,
  longTitle,
  OUTCOME_UNKNOWN,
  openCalls,
  reportChildren,
  type StepDraft,
  type ToolAnswer,
  textBlock,
} from '@anabranch/conversation'
import {
  type BranchId,
  type BranchRecord,
  type Files,
  hasFiles,
  headline,
  newStepId,
  type StepId,
  type StepRecord,
  textOf,
} from '@anabranch/core'
import type { Kernel } from '../kernel/kernel.ts'
import { childrenOfOpenCall } from '../record/children.ts'
import { followHead } from './follow-head.ts'

type Place = { parent: StepId; base?: undefined } | { parent: null; base: StepId | null; files: Files }

/** Writes a step and its event, and moves no head. Call it in a transaction. */
export function writeStep(
  { store, history, writer }: Kernel,
  branch: Pick<BranchRecord, 'id' | 'run' | 'settings'>,
  place: Place,
  draft: StepDraft,
): StepRecord {
  const parent = place.parent === null ? null : history.at(place.parent)
  const files = draft.files ?? (place.parent === null ? place.files : history.at(place.parent).record)
  const { name, keep } = claimName(parent, headline(draft.name) || draft.kind)
  const lacksFiles =
    parent && !hasFiles(parent.record) && files.tree === parent.record.tree && draft.kind === 'tool'
  const json = JSON.stringify(draft.content)
  const step = writer.addStep({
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
    detail: {
      ...longTitle(draft.name, draft.detail),
      ...draft.detail,
      ...(lacksFiles && { hasFiles: false }),
    },
    createdAt: Date.now(),
  })
  keep(history.adopt(step, json))
  if (parent) history.forget(parent.record.id)
  store.events.add({ type: 'step', run: step.run, subject: step.id })
  return step
}

/**
 * Records a step and moves the branch's head to it, in one transaction. Before anything but a
 * tool result, open calls are answered. Outside the branch's loop, call it within `scheduler.withLock`.
 */
export function appendStep(kernel: Kernel, branchId: BranchId, draft: StepDraft): StepRecord {
  return kernel.store.transaction(() => {
    let branch = kernel.store.branches.get(branchId)
    if (draft.kind !== 'tool' && openCalls(kernel.history.at(branch.head)).length > 0) {
      closeOpenCalls(kernel, branchId)
      branch = kernel.store.branches.get(branchId)
    }
    const step = writeStep(kernel, branch, { parent: branch.head }, draft)
    kernel.writer.advance(branch, step.id)
    if (draft.files) followHead(kernel, branchId, true)
    kernel.events.clear(branch)
    return step
  })
}

export function appendToolResult(
  kernel: Kernel,
  branch: BranchId,
  call: Call,
  answer: ToolAnswer,
): StepRecord {
  const { content, failed, detail, files, reads } = answer
  // The API refuses blank text.
  const blocks =
    typeof content === 'string' ? [textBlock(/\S/.test(content) ? content : '(no output)')] : content
  const flag = failed ? { is_error: true } : {}
  const described = kernel.driver.describeCall?.(call, textOf(blocks))
  const record = kernel.store.branches.get(branch)
  const external = described?.external && record.inFlight === call.id
  // A secret can reach any tool's result, as through a file that a command wrote it to.
  const mask = kernel.commands.mask(record)
  const masked = blocks.map((block) =>
    block.type === 'text' ? { ...block, text: mask.text(block.text) } : block,
  )
  return appendStep(kernel, branch, {
    kind: 'tool',
    name: described?.title ?? call.name,
    content: {
      blocks: [{ type: 'tool_result', tool_use_id: call.id, content: masked, ...flag }],
    },
    files,
    reads,
    detail: {
      tool: call.name,
      ...(described?.work && { work: described.work }),
      ...(external && { external }),
      ...(failed && !detail?.notRun ? { failed: true } : {}),
      ...detail,
    },
  })
}

export const NOT_RUN = {
  content: 'Not run: the conversation went on before this call started.',
  failed: true,
  detail: { notRun: true, badge: 'not run' },
} satisfies ToolAnswer

const YOU_ARE_A_FORK: ToolAnswer = {
  content: 'You are a fork, and your task follows.',
  detail: { badge: 'this fork' },
}

/** Answers every open call without running it. Call it in a transaction. */
export function closeOpenCalls(kernel: Kernel, branchId: BranchId) {
  const branch = kernel.store.branches.get(branchId)
  // Their parent no longer waits for them, so nothing would take up one that is not finished.
  const children = childrenOfOpenCall(kernel, branch).map((child) =>
    child.status === 'waiting' || child.status === 'interrupted'
      ? kernel.writer.transition(child.id, 'stop')
      : child,
  )
  for (const call of openCalls(kernel.history.at(branch.head))) {
    let answer = call.id === branch.inFlight ? OUTCOME_UNKNOWN : NOT_RUN
    if (call.id === branch.call && branch.head === branch.forkedFrom) answer = YOU_ARE_A_FORK
    if (call.id === children[0]?.call) answer = reportChildren(children)
    appendToolResult(kernel, branchId, call, answer)
  }
}

import { type StepDraft, textBlock } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchRecord,
  hasFiles,
  headline,
  type Instruction,
  type RewriteStep,
  type StepRecord,
} from '@anabranch/core'
import { accessOptions, addOptions, type Records, resolvePoint, runOf } from '@anabranch/graph'
import { stepBefore } from '../inspect/first-files.ts'
import type { EditsDeps } from './edits.ts'

function rewrittenPrompt(records: Records, step: StepRecord, instruction: Instruction): Instruction {
  const images = records.history
    .at(step.id)
    .content()
    .blocks.filter((block) => block.type === 'image')
  return images.length === 0
    ? instruction
    : { ...instruction, blocks: [...images, textBlock(instruction.text)] }
}

/** The call did run, so the new step keeps the files that it left. */
function rewrittenResult(records: Records, step: StepRecord, text: string): StepDraft {
  const blocks = records.history
    .at(step.id)
    .content()
    .blocks.map((block) => {
      if (block.type !== 'tool_result') return block
      const images = block.content.filter((inner) => inner.type === 'image')
      return { type: block.type, tool_use_id: block.tool_use_id, content: [...images, textBlock(text)] }
    })
  const { tool, work, changes, external } = step.detail
  const detail = {
    tool,
    work: work && { ...work, tests: undefined },
    changes,
    external,
    origin: 'person' as const,
    badge: 'edited',
  }
  return { kind: 'tool', name: step.name, content: { blocks }, files: step, reads: step.reads, detail }
}

/** Forks from just before a prompt or a tool result, with other text in its place. */
export async function rewriteStep(
  deps: EditsDeps,
  given: string,
  request: RewriteStep,
): Promise<BranchRecord> {
  const { step, branch } = resolvePoint(deps, given)
  if (step.kind !== 'prompt' && (step.kind !== 'tool' || step.detail.final)) {
    throw new AnabranchError(
      'not-editable',
      `"${step.name}" is neither a prompt nor a result that the model went on from.`,
      {
        hint: 'Pick a prompt or a tool result, or fork after this step with an instruction.',
      },
    )
  }
  if (step.kind === 'tool' && request.text.trim() === '') {
    throw new AnabranchError('empty-result', 'The result is empty.', {
      hint: 'Write what the call should have answered.',
    })
  }
  const checked = await deps.launcher.composeInstruction(step.run, { origin: 'person', prompt: request.text })

  const before = stepBefore(deps, step)
  // In place of a branch's first step, the new one is its sibling, with its options.
  const isFirst = branch?.forkedFrom === step.parent
  const parent = isFirst ? branch.parent && deps.store.branches.find(branch.parent) : branch
  const own = (branch?.origin === 'person' && branch.options) || {}
  const { check, repeat, checkRetries, network } = own
  const plan = {
    label: request.label,
    options: addOptions(
      { ...accessOptions(branch?.options), check, repeat, checkRetries, network, plan: own.plan },
      request.options,
    ),
  }
  const group = await deps.launcher.admitFork(step, parent ?? undefined, request)

  if (step.kind === 'tool' && before) {
    const label = plan.label ?? `edited: ${headline(step.name, 32)}`
    const first = [rewrittenResult(deps, step, request.text)]
    return deps.launcher.launchFork(before, group, { ...plan, label, instruction: null, first })
  }
  const prompted = { ...plan, instruction: rewrittenPrompt(deps, step, checked), hasFiles: hasFiles(step) }
  if (before && step.parent) return deps.launcher.launchFork(before, group, prompted)
  return deps.launcher.launchFresh(runOf(deps, step.run), before, group, prompted)
}

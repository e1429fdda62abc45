import {
  AnabranchError,
  type BranchRecord,
  headline,
  type Instruction,
  type RewriteStep,
  type StepRecord,
} from '@anabranch/core'
import { createFresh, withOptions } from '../branches/create.ts'
import { composeInstruction } from '../branches/instruction.ts'
import type { Engine } from '../engine.ts'
import { type StepDraft, textBlock } from '../record/append.ts'
import { resolvePoint, runOf } from '../record/resolve.ts'
import { admitOne, createEditedFork, launch } from './edited-fork.ts'
import { stepBefore } from './first-files.ts'

function rewrittenPrompt(engine: Engine, step: StepRecord, instruction: Instruction): Instruction {
  const images = engine.history
    .at(step.id)
    .content()
    .blocks.filter((block) => block.type === 'image')
  return images.length === 0
    ? instruction
    : { ...instruction, blocks: [...images, textBlock(instruction.text)] }
}

/** The call did run, so the new step keeps the files that it left. */
function rewrittenResult(engine: Engine, step: StepRecord, text: string): StepDraft {
  const blocks = engine.history
    .at(step.id)
    .content()
    .blocks.map((block) => {
      if (block.type !== 'tool_result') return block
      const images = block.content.filter((inner) => inner.type === 'image')
      return { type: block.type, tool_use_id: block.tool_use_id, content: [...images, textBlock(text)] }
    })
  const { tool, changes, imported, external } = step.detail
  const detail = { tool, changes, imported, external, origin: 'person' as const, badge: 'edited' }
  return { kind: 'tool', name: step.name, content: { blocks }, files: step, reads: step.reads, detail }
}

/** Forks from just before a prompt or a tool result, with other text in its place. */
export async function rewriteStep(
  engine: Engine,
  given: string,
  request: RewriteStep,
): Promise<BranchRecord> {
  const { step, branch } = resolvePoint(engine, given)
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
  const checked = await composeInstruction(engine, step.run, { origin: 'person', prompt: request.text })

  const before = stepBefore(engine, step)
  // In place of a branch's first step, the new one is its sibling, with its options.
  const isFirst = branch?.forkedFrom === step.parent
  const parent = isFirst ? branch.parent && engine.store.branches.find(branch.parent) : branch
  const { check, repeat, network } = (branch?.origin === 'person' && branch.options) || {}
  const plan = { label: request.label, options: withOptions({ check, repeat, network }, request.options) }
  const brood = await admitOne(engine, step, parent ?? undefined, request)

  return launch(engine, () => {
    if (step.kind === 'tool' && before) {
      const label = plan.label ?? `edited: ${headline(step.name, 32)}`
      return createEditedFork(
        engine,
        before,
        brood,
        { ...plan, label, instruction: null },
        rewrittenResult(engine, step, request.text),
      )
    }
    const instruction = rewrittenPrompt(engine, step, checked)
    if (before && step.parent) return createEditedFork(engine, before, brood, { ...plan, instruction })
    return createFresh(engine, runOf(engine, step.run), before, brood, {
      ...plan,
      instruction,
      imported: step.detail.imported,
    })
  })
}

import { pace } from '@anabranch/concurrency'
import { knowledgeIn } from '@anabranch/conversation'
import {
  type Block,
  type Frozen,
  type Knowledge,
  type Result,
  type StepRecord,
  textOf,
} from '@anabranch/core'
import type { Records } from '../record/records.ts'
import { nameOf } from './sides.ts'
import type { UnseenSteps } from './unseen-steps.ts'

const blocksOf = (records: Records, step: StepRecord) => records.history.at(step.id).content().blocks

function describeResult({ verdict, summary, output, artifacts, check, reason }: Result): string {
  return [
    `Result (${verdict}): ${summary}`,
    reason && reason.message !== summary && reason.message,
    output !== undefined && `Output: ${JSON.stringify(output)}`,
    artifacts.length > 0 && `Artifacts: ${artifacts.map(({ path }) => path).join(', ')}`,
    check && !reason && `The check \`${check.command}\` passed.`,
  ]
    .filter(Boolean)
    .join('\n')
}

function describeBlock(step: StepRecord, block: Frozen<Block>): string | undefined {
  if (block.type === 'text') return `${step.kind === 'reply' ? 'It said' : 'It was told'}: ${block.text}`
  if (block.type === 'tool_use') return `It called ${block.name}: ${JSON.stringify(block.input)}`
  if (block.type === 'tool_result') return `${block.is_error ? 'That failed' : 'It got'}: ${textOf([block])}`
  return block.type === 'image' ? 'It was shown an image.' : undefined
}

/** What one step adds to a report of results: a task, or what an earlier merge had brought. */
function outlineStep(records: Records, step: StepRecord): string | undefined {
  if (step.kind === 'merge') return knowledgeIn(textOf(blocksOf(records, step)))
  if (step.kind !== 'prompt' || step.detail.origin === 'engine') return undefined
  const whole = textOf(blocksOf(records, step))
  // A delegated prompt also holds instructions for the fork, which the target must not take for its own.
  const task = records.store.branches.find(step.branch)?.instruction?.text
  return `Task: ${task && step.detail.origin !== 'person' && whole.includes(task) ? task : whole}`
}

export async function describeSteps(
  records: Records,
  steps: UnseenSteps['steps'],
  whole: boolean,
): Promise<string> {
  const parts: (string | undefined)[] = []
  for (const { step, result } of steps) {
    if (whole && step.kind !== 'merge')
      parts.push(...blocksOf(records, step).map((block) => describeBlock(step, block)))
    else parts.push(outlineStep(records, step))
    if (result) parts.push(describeResult(result))
    await pace()
  }
  const open = steps.slice(steps.findLastIndex(({ result }) => result) + 1)
  if (!whole && open.some(({ step }) => step.kind !== 'merge' && step.kind !== 'edit')) {
    const said = open.findLast(({ step }) => step.kind === 'reply' && !step.detail.silent)
    parts.push(
      'It has no result for this yet.',
      said && `It last said: ${textOf(blocksOf(records, said.step))}`,
    )
  }
  return parts.filter(Boolean).join('\n')
}

/** What the sources learned, in number order. */
export async function writeKnowledge(
  records: Records,
  unseenSteps: readonly UnseenSteps[],
  kind: Knowledge,
): Promise<string> {
  const sections: string[] = []
  for (const { source, steps } of unseenSteps) {
    if (steps.length === 0) continue
    const picked = source.paths ? `, of whose files only these were taken: ${source.paths.join(', ')}` : ''
    const summary = kind === 'summary' ? source.summary : null
    const body = summary ?? (await describeSteps(records, steps, kind === 'transcript'))
    sections.push(`Branch ${nameOf(records.store.branches.get(source.branch))}${picked}\n${body}`.trimEnd())
  }
  return sections.join('\n\n')
}

import type {
  Block,
  Files,
  Frozen,
  Instruction,
  PromptBlock,
  StepContent,
  StepDetail,
  StepId,
  StepKind,
} from '@anabranch/core'
import { describeReply } from './names.ts'

/** A step that is yet to be recorded. */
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

export interface ToolAnswer extends Pick<StepDraft, 'files' | 'reads' | 'detail'> {
  content: string | readonly PromptBlock[]
  failed?: boolean
}

export const OUTCOME_UNKNOWN: ToolAnswer = {
  content:
    'This command started, but was interrupted before its outcome was recorded. Its changes to the files were not kept, and it may have had effects elsewhere. It was not run again: decide whether that is safe.',
  failed: true,
  detail: { badge: 'interrupted' },
}

/** Half of a surrogate pair, left by cutting text, would make the API refuse every later request. */
export const textBlock = (text: string) => ({ type: 'text' as const, text: Buffer.from(text).toString() })

export const promptDraft = ({ origin, text, blocks }: Instruction): StepDraft => ({
  kind: 'prompt',
  name: text,
  content: { blocks: blocks ?? [textBlock(text)] },
  detail: { origin },
})

/** A model's reply as it came. Without a call it is final. */
export function replyDraft(blocks: Frozen<Block[]>, detail?: StepDetail): StepDraft {
  const reply = describeReply(blocks)
  return { kind: 'reply', name: reply.name, content: { blocks }, detail: { ...reply.detail, ...detail } }
}

import { type ToolAnswer, textBlock } from '@anabranch/conversation'
import type { Files } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import type * as z from 'zod'

/** One call in progress. A tool names the parts of its branch that it needs. */
export interface ToolCall<Needs extends keyof BranchHandle = keyof BranchHandle> {
  readonly id: string
  readonly branch: Pick<BranchHandle, Needs>
  /** The branch's files before the call. */
  readonly files: Files
  readonly signal: AbortSignal
}

export interface ToolOutcome extends ToolAnswer {
  /** Runs right after the result is recorded, in the same transaction. */
  afterwards?(): void
}

export interface Tool<Input = unknown> {
  readonly name: string
  readonly description: string
  readonly input: z.ZodType<Input>
  /** Its outcome follows from its input and the files alone, so forks can share it. */
  readonly readOnly?: true
  /** Changing files is all that it does, so plan mode refuses it. */
  readonly edits?: true
  /** It may act outside the files, so a call that was cut off is never run again unasked. */
  readonly unrepeatable?: true
  /** It acts beyond any sandbox, so a person must allow its `command` even where there is one. */
  readonly external?: true
  /** Names the step. */
  title(input: Input): string
  /** The shell command that a person must allow first where there is no sandbox. */
  command?(input: Input): string | undefined
  /** Throw an `AnabranchError` to tell the model what it did wrong and how to recover. */
  run(call: ToolCall, input: Input): Promise<ToolOutcome>
}

export const defineTool = <Input>(tool: Tool<Input>): Tool<Input> => tool

/** Appends text to a tool's result. */
export function withRemark(outcome: ToolOutcome, remark: string): ToolOutcome {
  const { content } = outcome
  return {
    ...outcome,
    content: typeof content === 'string' ? `${content}\n${remark}` : [...content, textBlock(remark)],
  }
}

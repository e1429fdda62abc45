import {
  AnabranchError,
  type BranchRecord,
  type ErrorKind,
  type Files,
  type ToolDefinition,
} from '@anabranch/core'
import type * as z from 'zod'
import type { Engine } from '../engine.ts'
import type { ToolAnswer } from '../record/append.ts'
import type { Call } from '../record/calls.ts'

/** One call in progress. Its result lands on `branch`, whatever else happens meanwhile. */
export interface ToolCall {
  readonly engine: Engine
  readonly id: string
  readonly branch: BranchRecord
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

export interface Toolbox {
  find(name: string): Tool | undefined
  /** What a new run records. Every branch of a run has the same list, or forks would lose the cache. */
  definitions(): ToolDefinition[]
  titleOf(call: Call): string
}

export const defineTool = <Input>(tool: Tool<Input>): Tool<Input> => tool

const CALLERS_FAULTS: readonly ErrorKind[] = ['invalid', 'not-found', 'forbidden', 'too-large']

/** Other errors, such as a full disk or a damaged object, are nothing that a model could mend. */
export const isCallersFault = (error: unknown): error is AnabranchError =>
  error instanceof AnabranchError && CALLERS_FAULTS.includes(error.kind)

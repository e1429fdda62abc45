import type { Block, Hash, LogFormat, ToolUseBlock } from '@anabranch/core'
import type { LoggedSpend } from './turns.ts'

export interface TranscriptStep {
  /** Derived from its content and history, so that every copy of a log gives the same key. */
  readonly key: string
  readonly parent: TranscriptStep | null
  /** For a subagent's first step: the step that started it. */
  readonly base: TranscriptStep | null
  readonly kind: 'prompt' | 'reply' | 'tool' | 'summary'
  readonly blocks: readonly Block[]
  /** The object that holds `{ blocks }`. */
  readonly content: Hash
  readonly time: number | null
  /** What names it, where its text would not. */
  readonly title?: string
  /** What to call a branch that begins here. */
  readonly label?: string
  /** On a tool step: the call that it answers. */
  readonly call?: ToolUseBlock
  readonly failed?: boolean
  /** Stands in for a result that the log lacks. */
  readonly notRun?: boolean
  spend?: LoggedSpend
}

/** One run's worth of logs. Along any history, calls have legal, unique ids, and are answered before all else. */
export interface Transcript {
  readonly format: LogFormat
  /** The name of its first file. */
  readonly file: string
  readonly title: string
  readonly cwd: string | null
  /** Parents and bases come first. */
  readonly steps: readonly TranscriptStep[]
}

/** Takes an object for the store, and gives its hash. */
export type Keep = (bytes: Uint8Array) => Hash

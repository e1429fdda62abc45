import type { LogFormat } from '@anabranch/core'
import type { InputFile } from '../input/lines.ts'
import type { Turn } from './turns.ts'

/** What the first lines of a log say of it. */
export interface Header {
  readonly session: string | null
  /** Logs that share one of these ids belong together, as a session and its forks and subagents do. */
  readonly relatedIds: readonly string[]
  readonly cwd: string | null
  readonly startedAt: number | null
  readonly isSubagent: boolean
  /** The session that holds the earlier part of this one's history. */
  readonly continues?: string
}

export interface LogFile extends InputFile, Header {
  readonly format: LogFormat
}

/** One file, read. */
export interface ParsedLog {
  readonly file: LogFile
  readonly turns: readonly Turn[]
  readonly title: string | undefined
}

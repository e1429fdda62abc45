import type { LogFormat } from '@anabranch/core'
import type { Turn } from '../graph/turns.ts'
import type { Report } from '../input/entries.ts'
import type { JsonObject } from '../input/json.ts'
import type { InputFile } from '../input/lines.ts'

/** What the first lines of a log say of it. */
export interface Header {
  readonly session: string | null
  /** Logs that share one of these names belong together, as a session and its forks and subagents do. */
  readonly kin: readonly string[]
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
export interface Session {
  readonly file: LogFile
  readonly turns: readonly Turn[]
  readonly title: string | undefined
}

export interface FileReader {
  add(entry: JsonObject, line: number): void
  finish(): Session | Promise<Session>
}

/** Reads the files of one family, and then joins their turns. */
export interface FamilyReader {
  open(file: LogFile, report: Report): FileReader
  link?(): void
}

export interface Format {
  /** Null unless the entry shows that the file has this format. */
  recognise(entry: JsonObject): Header | null
  reader(): FamilyReader
}

/** Follows a chain of copies back to the original. */
export function originalOf(id: string, copiedFrom: ReadonlyMap<string, string>): string {
  const seen = new Set<string>()
  let original = id
  for (let next = copiedFrom.get(id); next && !seen.has(next); next = copiedFrom.get(next)) {
    seen.add(next)
    original = next
  }
  return original
}

/** An unknown entry is passed over in silence, but not one that is plainly a message. */
export function reportUnknownRole(report: Report, line: number, role: unknown) {
  report(line, 'unknown-role', `A message whose role is ${JSON.stringify(role) ?? 'missing'} was skipped.`)
}

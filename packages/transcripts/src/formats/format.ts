import type { Header, LogFile, ParsedLog } from '../graph/log-file.ts'
import type { Report } from '../input/entries.ts'
import type { JsonObject } from '../input/json.ts'

export interface FileReader {
  add(entry: JsonObject, line: number): void
  finish(): ParsedLog | Promise<ParsedLog>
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

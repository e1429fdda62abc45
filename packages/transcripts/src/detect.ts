import { AnabranchError, type LogFormat } from '@anabranch/core'
import { chat } from './formats/chat.ts'
import { claudeCode } from './formats/claude-code/index.ts'
import { codex } from './formats/codex/index.ts'
import type { Format } from './formats/format.ts'
import { isPiHeader, NEWEST_PI_VERSION, pi } from './formats/pi.ts'
import type { LogFile } from './graph/log-file.ts'
import { readEntries } from './input/entries.ts'
import { countOf, type JsonObject } from './input/json.ts'
import type { Limits } from './input/limits.ts'
import { type InputFile, notALog } from './input/lines.ts'

/** In the order tried: the last ones are the least particular. */
export const FORMATS: Record<LogFormat, Format> = { 'claude-code': claudeCode, pi, codex, chat }

/** The `type` of an archive's first line. */
export const ARCHIVE_MARK = 'anabranch-archive'

export type DetectedFile = LogFile | (InputFile & { format: 'archive' })

/** Some logs begin with many entries that hold no message. */
const MAX_ENTRIES_TRIED = 20_000

/** Reads as little of a file as shows what it is. Anything else is refused, by name where it has one. */
export async function detect(file: InputFile, limits: Limits): Promise<DetectedFile> {
  let found: DetectedFile | undefined
  let entries = 0
  let firstFlaw: number | undefined
  let isClaudeCode = false
  // Only an archive may be larger than a log, and its reader holds it to its own limit.
  const options = { limits: { ...limits, logBytes: Math.max(limits.logBytes, limits.archiveBytes) } }
  await readEntries(
    file,
    options,
    (line) => {
      firstFlaw ??= line
    },
    (entry) => {
      refuseLookalike(file, entry)
      found = recognise(file, entry)
      isClaudeCode ||= 'sessionId' in entry || 'leafUuid' in entry || entry.type === 'file-history-snapshot'
      return found !== undefined || ++entries > MAX_ENTRIES_TRIED
    },
  )
  if (found) return found
  if (isClaudeCode || (entries === 0 && !firstFlaw)) throw noConversation(file.name)
  throw notALog(
    file.name,
    firstFlaw ? `a file whose line ${firstFlaw} is not a JSON object` : 'JSON of some other kind',
  )
}

export const noConversation = (name: string) =>
  new AnabranchError('empty-log', `${name} holds no conversation.`, {
    hint: 'Choose a log in which something was said.',
  })

function recognise(file: InputFile, entry: JsonObject): DetectedFile | undefined {
  if (entry.type === ARCHIVE_MARK) return { ...file, format: 'archive' }
  for (const format of Object.keys(FORMATS) as LogFormat[]) {
    const header = FORMATS[format].recognise(entry)
    if (header) return { ...file, ...header, format }
  }
  return undefined
}

function refuseLookalike({ name }: InputFile, entry: JsonObject) {
  const version = countOf(entry.version ?? entry.v)
  if (entry.kind === 'header' || (isPiHeader(entry) && version > NEWEST_PI_VERSION)) {
    const format = version > 0 ? `format ${version}` : 'a newer format'
    throw new AnabranchError(
      'newer-format',
      `${name} is a pi log of ${format}. This version reads formats 1 to ${NEWEST_PI_VERSION}.`,
      { hint: 'A newer version of Anabranch may read it.' },
    )
  }
  if (entry.type === 'thread.started') {
    throw notALog(
      name,
      'the output of `codex exec --json`',
      "Import that session's log from ~/.codex/sessions.",
    )
  }
  if (entry.type === 'system' && entry.subtype === 'init' && 'session_id' in entry) {
    const what = 'the output of `claude --output-format stream-json`'
    throw notALog(name, what, "Import that session's log from ~/.claude/projects.")
  }
}

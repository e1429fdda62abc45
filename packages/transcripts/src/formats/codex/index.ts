import type { LogFile } from '../../graph/log-file.ts'
import type { Turn } from '../../graph/turns.ts'
import type { Report } from '../../input/entries.ts'
import { countOf, fieldsOf, idOf, isObject, type JsonObject, stringOf, timeOf } from '../../input/json.ts'
import { type FamilyReader, type FileReader, type Format, originalOf, reportUnknownRole } from '../format.ts'
import { parseEntry } from './items.ts'
import { buildThread, type Item, type Thread } from './thread.ts'

const ENVELOPES = ['session_meta', 'response_item', 'event_msg', 'turn_context', 'compacted']
const ROLES: unknown[] = ['user', 'assistant', 'developer', 'system']
/** An old review names no parent, but starts within moments of the parent's note of it. */
const REVIEW_START_MS = 10_000

function describe(meta: JsonObject) {
  const { subagent } = fieldsOf(meta.source)
  const spawn = fieldsOf(fieldsOf(subagent).thread_spawn)
  const base = fieldsOf(meta.history_base)
  const role = stringOf(spawn.agent_nickname ?? spawn.agent_role ?? fieldsOf(subagent).other ?? subagent)
  return {
    id: idOf(meta.id),
    forkedFrom: idOf(meta.forked_from_id),
    parent: idOf(spawn.parent_thread_id ?? meta.parent_thread_id),
    continues: idOf(base.thread_id),
    continuesBefore: countOf(base.end_ordinal_exclusive),
    label: subagent ? (role ?? 'subagent') : undefined,
  }
}

/** The session's own description, which in old logs is the bare first line. */
function metaOf(entry: JsonObject): JsonObject | undefined {
  if (entry.type === 'session_meta') return fieldsOf(entry.payload)
  return entry.type === undefined && 'id' in entry && 'instructions' in entry ? entry : undefined
}

export const codex: Format = {
  recognise(entry) {
    const meta = metaOf(entry)
    const isItem =
      entry.type === 'message' && stringOf(entry.role) && /^(in|out)put_text$/.test(firstPartType(entry))
    if (!meta && !isItem && !(ENVELOPES.includes(stringOf(entry.type) ?? '') && isObject(entry.payload)))
      return null
    const { id, forkedFrom, parent, continues, label } = describe(meta ?? {})
    return {
      session: id ?? null,
      relatedIds: [id, forkedFrom, parent, continues].filter((name) => name !== undefined),
      cwd: stringOf(meta?.cwd) ?? null,
      startedAt: timeOf(meta?.timestamp ?? entry.timestamp),
      isSubagent: label !== undefined,
      continues,
    }
  },
  reader: codexReader,
}

const firstPartType = ({ content }: JsonObject) =>
  (Array.isArray(content) && stringOf(fieldsOf(content[0]).type)) || ''

interface ReadFile extends Thread {
  readonly file: LogFile
  readonly report: Report
  readonly meta: ReturnType<typeof describe>
  readonly metaLine: number
}

function codexReader(): FamilyReader {
  const files: ReadFile[] = []
  const copiedFrom = new Map<string, string>()

  function open(file: LogFile, report: Report): FileReader {
    const items: Item[] = []
    let own: { meta: ReadFile['meta']; metaLine: number } | undefined
    let title: string | undefined
    let entries = 0
    return {
      add(entry, line) {
        const ordinal = typeof entry.ordinal === 'number' ? entry.ordinal : entries
        entries++
        const given = metaOf(entry)
        if (given) {
          // A fork holds its ancestors' descriptions after its own.
          const meta = describe(given)
          own ??= { meta, metaLine: line }
          if (meta.id && meta.forkedFrom && !meta.continues) copiedFrom.set(meta.id, meta.forkedFrom)
        }
        const { type, role } = fieldsOf(entry.payload ?? entry)
        if (type === 'message' && !ROLES.includes(role)) reportUnknownRole(report, line, role)
        const parsed = parseEntry(entry)
        if (parsed?.type === 'title') title = parsed.title ?? title
        else if (parsed) items.push({ line, time: timeOf(entry.timestamp), ordinal, parsed })
      },
      finish() {
        const { meta, metaLine } = own ?? { meta: describe({}), metaLine: 1 }
        const thread = buildThread(items, Boolean(meta.continues ?? meta.forkedFrom), report)
        files.push({ ...thread, file, report, meta, metaLine })
        return { file, turns: thread.turns, title }
      },
    }
  }

  function link() {
    for (const read of files) {
      const others = files.filter((other) => other !== read)
      const earlier = read.meta.continues === undefined ? undefined : historyOf(read, others)
      for (const turn of read.turns) {
        // A subagent's log may begin with a copy of its parent's, and diverge only at a later turn.
        turn.label = read.meta.label
        if (turn.parent) continue
        if (turn.kind === 'prompt') turn.identity = originalOf(read.meta.id ?? '', copiedFrom)
        if (earlier) turn.parent = earlier
        else if (read.meta.label) turn.base = starterOf(read, others)
      }
    }
  }

  return { open, link }
}

function historyOf({ meta, metaLine, report }: ReadFile, others: readonly ReadFile[]): Turn | undefined {
  const parents = others.filter((other) => other.meta.id === meta.continues)
  if (parents.length === 0) {
    const message = `The history before this log is in session ${meta.continues}, whose log was not found.`
    report(metaLine, 'missing-parent', message)
  }
  const marks = parents.flatMap((parent) => parent.marks)
  return marks.findLast(({ item, turn }) => turn && item.ordinal < meta.continuesBefore)?.turn ?? undefined
}

function starterOf({ meta, file }: ReadFile, others: readonly ReadFile[]): Turn | undefined {
  const startedAt = file.startedAt ?? 0
  const parents = others.filter((other) => meta.parent === undefined || other.meta.id === meta.parent)
  const marks = parents.flatMap((parent) => parent.marks)
  const spawn = marks.find(({ item: { parsed, time } }) => {
    if (parsed.type !== 'spawn') return false
    return parsed.thread ? parsed.thread === meta.id : Math.abs((time ?? 0) - startedAt) < REVIEW_START_MS
  })
  if (spawn?.turn) return spawn.turn
  if (meta.parent === undefined) return undefined
  const turns = parents.flatMap((parent) => parent.turns)
  return turns.findLast((turn) => (turn.time ?? 0) <= startedAt) ?? turns[0]
}

import { basename } from 'node:path'
import { promptBlocks, replyBlocks, textBlock, textBlocks } from '../graph/blocks.ts'
import { joinLinks, type Link } from '../graph/chain.ts'
import { keptTurns, quoteKept } from '../graph/kept.ts'
import type { LogFile } from '../graph/log-file.ts'
import { addSpend, tokensOf } from '../graph/spend.ts'
import { type LoggedSpend, type Position, START, TurnLog, withContext } from '../graph/turns.ts'
import type { Report } from '../input/entries.ts'
import {
  amountOf,
  countOf,
  fieldsOf,
  idOf,
  itemsOf,
  type JsonObject,
  stringOf,
  timeOf,
} from '../input/json.ts'
import { type FileReader, type Format, reportUnknownRole } from './format.ts'

export const NEWEST_PI_VERSION = 3

const ROLES: unknown[] = [
  'user',
  'assistant',
  'toolResult',
  'bashExecution',
  'custom',
  'hookMessage',
  'system',
]

export const isPiHeader = (entry: JsonObject) => entry.type === 'session' && 'id' in entry

export const pi: Format = {
  recognise(entry) {
    // A log whose header is torn is still known by its messages.
    if (!isPiHeader(entry) && !(entry.type === 'message' && 'role' in fieldsOf(entry.message))) return null
    const session = isPiHeader(entry) ? (idOf(entry.id) ?? null) : null
    const parentFile = stringOf(entry.parentSession ?? entry.branchedFrom)
    const parent = parentFile && basename(parentFile, '.jsonl').split('_').at(-1)
    return {
      session,
      relatedIds: [session, parent].filter((name) => typeof name === 'string'),
      cwd: stringOf(entry.cwd) ?? null,
      startedAt: timeOf(entry.timestamp),
      isSubagent: false,
    }
  },
  reader: () => ({ open }),
}

function open(file: LogFile, report: Report): FileReader {
  const links: Link<JsonObject>[] = []
  let title: string | undefined
  return {
    add(entry, line) {
      if (isPiHeader(entry)) return
      const { role } = fieldsOf(entry.message)
      if (entry.type === 'message' && !ROLES.includes(role)) reportUnknownRole(report, line, role)
      if (entry.type !== 'message' && role !== undefined) {
        report(
          line,
          'unknown-type',
          `A message in an entry of type ${JSON.stringify(entry.type)} was skipped.`,
        )
      }
      if (entry.type === 'session_info') title = stringOf(entry.name) ?? title
      const parentId = 'parentId' in entry ? (idOf(entry.parentId) ?? null) : undefined
      links.push({ id: idOf(entry.id), parentId, line, time: timeOf(entry.timestamp), body: entry })
    },
    finish: () => ({ file, turns: buildTurns(links, file, report), title }),
  }
}

function spendOf({ usage: given, model }: JsonObject): LoggedSpend | undefined {
  const counts = fieldsOf(given)
  const usage = {
    input: countOf(counts.input),
    output: countOf(counts.output),
    cacheRead: countOf(counts.cacheRead),
    cacheWrite: countOf(counts.cacheWrite),
  }
  if (tokensOf(usage) === 0) return undefined
  return {
    model: stringOf(model) ?? 'unknown',
    usage,
    costUsd: amountOf(fieldsOf(counts.cost).total) || null,
  }
}

function buildTurns(links: readonly Link<JsonObject>[], file: LogFile, report: Report) {
  const log = new TurnLog(report)
  const after = new Map<Link<JsonObject>, Position>()
  const byId = new Map<string | undefined, Link<JsonObject>>()
  let unplaced: LoggedSpend | undefined

  /** Tokens spent on something that is not a reply go to the turn before it. */
  function charge(at: Position, source: JsonObject) {
    const spend = spendOf(source)
    if (spend && at.turn) at.turn.spend = addSpend(at.turn.spend, spend)
    else if (spend) unplaced = addSpend(unplaced, spend)
    return at
  }

  function compaction(at: Position, link: Link<JsonObject>): Position {
    const { body } = link
    // Version 1 counts entries, the header among them.
    const first =
      typeof body.firstKeptEntryIndex === 'number'
        ? links[Math.max(body.firstKeptEntryIndex - 1, 0)]
        : byId.get(idOf(body.firstKeptEntryId) ?? '')
    const tail = new TurnLog(() => {})
    let end = START
    for (const message of itemsOf(body.retainedTail))
      end = followMessage(tail, end, link, fieldsOf(message), '')
    const kept = first ? keptTurns(at.turn, (turn) => turn.line >= first.line) : tail.turns
    const blocks = [...textBlocks(body.summary), ...quoteKept(kept)]
    return charge({ turn: log.summary(at, link, blocks) }, body)
  }

  function follow(at: Position, link: Link<JsonObject>): Position {
    const { body } = link
    switch (body.type) {
      case 'message':
        return followMessage(log, at, link, fieldsOf(body.message), identityOf(link, file))
      case 'compaction':
        return compaction(at, link)
      case 'branch_summary': {
        const note = `A branch of this conversation was left, with this summary:\n\n${stringOf(body.summary) ?? ''}`
        return withContext(charge(at, body), link, [textBlock(note)])
      }
      case 'custom_message':
        return withContext(at, link, promptBlocks(body.content))
      case 'usage':
        return charge(at, body)
      case 'label': {
        const target = byId.get(idOf(body.targetId) ?? '')
        const turn = target && after.get(target)?.turn
        if (turn) turn.title = stringOf(body.label) ?? turn.title
        return at
      }
      case 'context_edit':
        report(
          link.line,
          'context-edit',
          'This edit of an earlier message was not applied: forks see the original.',
        )
        return at
      default:
        return at
    }
  }

  for (const link of joinLinks(links, report)) {
    after.set(link, follow((link.parent && after.get(link.parent)) ?? START, link))
    byId.set(link.id, link)
  }
  for (const turn of log.turns) {
    // A result written after this turn is a late one, not a sign that the turn branched off before it.
    if ((turn.parent?.results.at(-1)?.line ?? 0) > turn.line) turn.afterResults = undefined
  }
  const [first] = log.turns
  if (first && unplaced) first.spend = addSpend(first.spend, unplaced)
  return log.turns
}

/** An id is unique only in its file, but a fork copies it together with the time. */
const identityOf = (link: Link<JsonObject>, file: LogFile) => `${link.id ?? ''} ${link.time ?? file.session}`

function followMessage(
  log: TurnLog,
  at: Position,
  link: Link<JsonObject>,
  message: JsonObject,
  identity: string,
) {
  switch (message.role) {
    case 'user':
      return log.prompt(at, link, promptBlocks(message.content), identity)
    case 'assistant': {
      const blocks = replyBlocks(message.content)
      const spend = spendOf(message)
      if (blocks.length === 0 && !spend) return at
      const turn = log.reply(at, link, blocks, identity)
      turn.spend = spend
      turn.failed = message.stopReason === 'error' || message.stopReason === 'aborted'
      return { turn, afterResults: 0 }
    }
    case 'toolResult': {
      const id = idOf(message.toolCallId) ?? ''
      return log.result(at, link, id, promptBlocks(message.content), message.isError === true)
    }
    case 'bashExecution': {
      if (message.excludeFromContext === true) return at
      const note = `The user ran \`${stringOf(message.command) ?? ''}\`:\n\n${stringOf(message.output) ?? ''}`
      return withContext(at, link, [textBlock(note)])
    }
    case 'custom':
    case 'hookMessage':
      return withContext(at, link, promptBlocks(message.content))
    default:
      return at
  }
}

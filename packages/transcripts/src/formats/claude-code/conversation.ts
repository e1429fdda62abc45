import type { ReplyBlock } from '../../graph/blocks.ts'
import { joinLinks, type Link } from '../../graph/chain.ts'
import { keptTurns, quoteKept } from '../../graph/kept.ts'
import { fullerSpend } from '../../graph/spend.ts'
import { type Position, START, type Turn, TurnLog, withContext } from '../../graph/turns.ts'
import type { Report } from '../../input/entries.ts'
import type { ParsedEntry } from './entries.ts'
import { straightenFalseForks } from './false-forks.ts'

export interface ChainEntry extends Link<ParsedEntry> {
  /** Set on a subagent's lines: its id, or '' where the log gives none. */
  readonly agent: string | undefined
}

export interface Conversation {
  readonly log: TurnLog
  readonly positions: ReadonlyMap<string, Position>
  /** The first turn of each separate conversation, with the entry that it came from. */
  readonly roots: readonly { turn: Turn; entry: ChainEntry }[]
}

type ParsedAs<Type> = Extract<ParsedEntry, { type: Type }>

export function buildConversation(entries: readonly ChainEntry[], report: Report): Conversation {
  const log = new TurnLog(report)
  const after = new Map<Link<ParsedEntry>, Position>()
  const positions = new Map<string, Position>()
  const replies = new Map<string, Turn>()
  const roots: { turn: Turn; entry: ChainEntry }[] = []
  /** By the last message that a compaction kept: its summary, from which the conversation continues. */
  const compacted = new Map<Turn, Turn>()
  let boundary: ParsedAs<'boundary'> | undefined
  let latest = START

  function reply(at: Position, entry: ChainEntry, parsed: ParsedAs<'reply'>): Position {
    const { request } = parsed.spend
    const begun = request === undefined ? undefined : replies.get(request)
    if (begun && continuesReply(at, begun)) {
      log.extend(
        begun,
        parsed.blocks.filter((block) => !holds(begun, block)),
      )
      begun.spend = fullerSpend(begun.spend, parsed.spend)
      return at.turn && at.turn.line >= begun.line ? at : { turn: begun }
    }
    const turn = log.reply(pastSummary(at), entry, parsed.blocks, parsed.message ?? entry.id)
    turn.spend = parsed.spend
    turn.failed = parsed.failed
    if (request !== undefined) replies.set(request, turn)
    return { turn }
  }

  function summary(at: Position, entry: ChainEntry, parsed: ParsedAs<'summary'>): Position {
    const first = positions.get(boundary?.kept.first ?? '')?.turn
    const last = positions.get(boundary?.kept.last ?? '')?.turn
    boundary = undefined
    const kept = first && last ? keptTurns(last, (turn) => turn.line >= first.line) : []
    const from = last && at.turn && last.line > at.turn.line ? { turn: last } : at
    const turn = log.summary(from, entry, [...parsed.blocks, ...quoteKept(kept)], entry.id)
    if (last) compacted.set(last, turn)
    return { turn }
  }

  function pastSummary(at: Position): Position {
    const turn = at.turn && compacted.get(at.turn)
    return turn ? { ...at, turn } : at
  }

  function follow(at: Position, entry: ChainEntry): Position {
    const parsed = entry.body
    switch (parsed?.type) {
      case undefined:
        return at
      case 'context':
        return withContext(at, entry, parsed.blocks, parsed.command)
      case 'prompt': {
        const next = log.prompt(withContext(pastSummary(at), entry, parsed.context), entry, parsed.blocks)
        if (next.turn && parsed.queued) next.turn.typed = false
        return next
      }
      case 'results': {
        let next = at
        for (const { id, content, isError } of parsed.results)
          next = log.result(next, entry, id, content, isError)
        return withContext(next, entry, parsed.context)
      }
      case 'reply':
        return reply(at, entry, parsed)
      case 'boundary':
        boundary = parsed
        // The logical parent may lie further on in the file, where following it would make a loop.
        return { turn: (positions.get(parsed.follows ?? '') ?? latest).turn }
      case 'summary':
        return summary(at, entry, parsed)
    }
  }

  for (const entry of joinLinks(entries, report) as ChainEntry[]) {
    const known = log.turns.length
    const position = follow((entry.parent && after.get(entry.parent)) ?? START, entry)
    after.set(entry, position)
    if (entry.id !== undefined) positions.set(entry.id, position)
    const turn = log.turns[known]
    if (turn) latest = position
    if (turn?.parent === null) roots.push({ turn, entry })
  }
  straightenFalseForks(log.turns)
  return { log, positions, roots }
}

/** One API message is written as a line per block. Results and queued prompts may lie between them. */
function continuesReply(at: Position, begun: Turn): boolean {
  let turn = at.turn
  while (turn?.kind === 'prompt' && !turn.typed && turn.line > begun.line) turn = turn.parent
  return turn === begun || turn === begun.parent
}

const holds = (reply: Turn, block: ReplyBlock) =>
  reply.blocks.some((held) =>
    block.type === 'text'
      ? held.type === 'text' && held.text === block.text
      : held.type === 'tool_use' && held.id === block.id && block.id !== '',
  )

import type { ReplyBlock } from '../../graph/blocks.ts'
import { joinLinks, type Link } from '../../graph/chain.ts'
import { keptTurns, quoteKept } from '../../graph/kept.ts'
import { fullerSpend } from '../../graph/spend.ts'
import { type Position, START, type Turn, TurnLog, withContext } from '../../graph/turns.ts'
import type { Report } from '../../input/entries.ts'
import type { Said } from './entries.ts'
import { straightenFalseForks } from './false-forks.ts'

export interface ChainEntry extends Link<Said> {
  /** Set on a subagent's lines: its id, or '' where the log gives none. */
  readonly agent: string | undefined
}

export interface Conversation {
  readonly log: TurnLog
  readonly positions: ReadonlyMap<string, Position>
  /** The first turn of each separate conversation, with the entry that it came from. */
  readonly roots: readonly { turn: Turn; entry: ChainEntry }[]
}

type SaidAs<Type> = Extract<Said, { type: Type }>

export function buildConversation(entries: readonly ChainEntry[], report: Report): Conversation {
  const log = new TurnLog(report)
  const after = new Map<Link<Said>, Position>()
  const positions = new Map<string, Position>()
  const replies = new Map<string, Turn>()
  const roots: { turn: Turn; entry: ChainEntry }[] = []
  /** By the last message that a compaction kept: its summary, from which the conversation continues. */
  const compacted = new Map<Turn, Turn>()
  let boundary: SaidAs<'boundary'> | undefined
  let latest = START

  function reply(at: Position, entry: ChainEntry, said: SaidAs<'reply'>): Position {
    const { request } = said.spend
    const begun = request === undefined ? undefined : replies.get(request)
    if (begun && continuesReply(at, begun)) {
      log.extend(
        begun,
        said.blocks.filter((block) => !holds(begun, block)),
      )
      begun.spend = fullerSpend(begun.spend, said.spend)
      return at.turn && at.turn.line >= begun.line ? at : { turn: begun }
    }
    const turn = log.reply(pastSummary(at), entry, said.blocks, said.message ?? entry.id)
    turn.spend = said.spend
    turn.failed = said.failed
    if (request !== undefined) replies.set(request, turn)
    return { turn }
  }

  function summary(at: Position, entry: ChainEntry, said: SaidAs<'summary'>): Position {
    const first = positions.get(boundary?.kept.first ?? '')?.turn
    const last = positions.get(boundary?.kept.last ?? '')?.turn
    boundary = undefined
    const kept = first && last ? keptTurns(last, (turn) => turn.line >= first.line) : []
    const from = last && at.turn && last.line > at.turn.line ? { turn: last } : at
    const turn = log.summary(from, entry, [...said.blocks, ...quoteKept(kept)], entry.id)
    if (last) compacted.set(last, turn)
    return { turn }
  }

  function pastSummary(at: Position): Position {
    const turn = at.turn && compacted.get(at.turn)
    return turn ? { ...at, turn } : at
  }

  function follow(at: Position, entry: ChainEntry): Position {
    const said = entry.body
    switch (said?.type) {
      case undefined:
        return at
      case 'context':
        return withContext(at, entry, said.blocks, said.command)
      case 'prompt': {
        const next = log.prompt(withContext(pastSummary(at), entry, said.context), entry, said.blocks)
        if (next.turn && said.queued) next.turn.typed = false
        return next
      }
      case 'results': {
        let next = at
        for (const { id, content, isError } of said.results)
          next = log.result(next, entry, id, content, isError)
        return withContext(next, entry, said.context)
      }
      case 'reply':
        return reply(at, entry, said)
      case 'boundary':
        boundary = said
        // The logical parent may lie further on in the file, where following it would make a loop.
        return { turn: (positions.get(said.follows ?? '') ?? latest).turn }
      case 'summary':
        return summary(at, entry, said)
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

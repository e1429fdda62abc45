import type { Usage } from '@anabranch/core'
import { addSpend, combineUsage, tokensOf } from '../../graph/spend.ts'
import { type Position, START, type Stamp, type Turn, TurnLog, withContext } from '../../graph/turns.ts'
import type { Report } from '../../input/entries.ts'
import type { ParsedEntry } from './items.ts'

export interface Item extends Stamp {
  readonly ordinal: number
  readonly parsed: ParsedEntry
}

export interface Thread {
  readonly turns: readonly Turn[]
  /** Where the conversation stood after each item. */
  readonly marks: readonly { item: Item; turn: Turn | null }[]
}

/** `inherits`: the running total of tokens may begin with another thread's. */
export function buildThread(items: readonly Item[], inherits: boolean, report: Report): Thread {
  const log = new TurnLog(report)
  const hasMessages = (type: 'prompt' | 'reply') =>
    items.some(
      ({ parsed }) =>
        parsed.type === type && !parsed.echo && parsed.blocks.some((block) => block.type === 'text'),
    )
  const recorded = { prompt: hasMessages('prompt'), reply: hasMessages('reply') }
  let at = START
  /** The reply that further text and calls belong to. */
  let writing: Turn | undefined
  let total: Usage | undefined
  let model = 'unknown'
  let turnId = ''

  /** The counts are repeated, so only growth of the total is new. */
  function count(parsed: Extract<ParsedEntry, { type: 'tokens' }>) {
    const grown = total ? combineUsage(parsed.total, total, (now, before) => now - before) : parsed.total
    const restarted = total ? Object.values(grown).some((tokens) => tokens < 0) : inherits
    const usage = restarted ? parsed.last : grown
    if (tokensOf(parsed.total) === 0 || !at.turn) return
    total = parsed.total
    if (tokensOf(usage) === 0) return
    const request = turnId === '' ? undefined : `${turnId} ${tokensOf(total)}`
    at.turn.spend = addSpend(at.turn.spend, { model, usage, costUsd: null, request })
    writing = undefined
  }

  function follow(item: Item): Position {
    const { parsed } = item
    if ((parsed.type === 'prompt' || parsed.type === 'reply') && parsed.echo && recorded[parsed.type])
      return at
    switch (parsed.type) {
      case 'prompt':
        return log.prompt(at, item, parsed.blocks)
      case 'context':
        return withContext(at, item, parsed.blocks)
      case 'reply':
        if (parsed.blocks.length === 0) return at
        if (writing === at.turn && !at.context) log.extend(writing, parsed.blocks)
        else writing = log.reply(at, item, parsed.blocks, turnId)
        return { turn: writing }
      case 'result':
        writing = undefined
        return log.result(at, item, parsed.id, parsed.content, parsed.isError)
      case 'summary':
        return { turn: log.summary(at, item, parsed.blocks) }
      case 'rollback':
        return rolledBack(at, parsed.turns)
      case 'tokens':
        count(parsed)
        return at
      case 'turn':
        model = parsed.model ?? model
        turnId = parsed.id ?? turnId
        return at
      default:
        return at
    }
  }

  const marks = items.map((item) => {
    at = follow(item)
    return { item, turn: at.turn }
  })
  return { turns: log.turns, marks }
}

function rolledBack(at: Position, exchanges: number): Position {
  let { turn } = at
  for (let left = exchanges; turn && left > 0; turn = turn.parent) if (turn.typed) left--
  return { turn }
}

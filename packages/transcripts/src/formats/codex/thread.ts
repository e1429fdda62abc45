import type { Usage } from '@anabranch/core'
import { addSpend, combineUsage, tokensOf } from '../../graph/spend.ts'
import { type Position, START, type Stamp, type Turn, TurnLog, withContext } from '../../graph/turns.ts'
import type { Report } from '../../input/entries.ts'
import type { Said } from './items.ts'

export interface Item extends Stamp {
  readonly ordinal: number
  readonly said: Said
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
      ({ said }) => said.type === type && !said.echo && said.blocks.some((block) => block.type === 'text'),
    )
  const recorded = { prompt: hasMessages('prompt'), reply: hasMessages('reply') }
  let at = START
  /** The reply that further text and calls belong to. */
  let writing: Turn | undefined
  let total: Usage | undefined
  let model = 'unknown'
  let turnId = ''

  /** The counts are repeated, so only growth of the total is new. */
  function count(said: Extract<Said, { type: 'tokens' }>) {
    const grown = total ? combineUsage(said.total, total, (now, before) => now - before) : said.total
    const restarted = total ? Object.values(grown).some((tokens) => tokens < 0) : inherits
    const usage = restarted ? said.last : grown
    if (tokensOf(said.total) === 0 || !at.turn) return
    total = said.total
    if (tokensOf(usage) === 0) return
    const request = turnId === '' ? undefined : `${turnId} ${tokensOf(total)}`
    at.turn.spend = addSpend(at.turn.spend, { model, usage, costUsd: null, request })
    writing = undefined
  }

  function follow(item: Item): Position {
    const { said } = item
    if ((said.type === 'prompt' || said.type === 'reply') && said.echo && recorded[said.type]) return at
    switch (said.type) {
      case 'prompt':
        return log.prompt(at, item, said.blocks)
      case 'context':
        return withContext(at, item, said.blocks)
      case 'reply':
        if (said.blocks.length === 0) return at
        if (writing === at.turn && !at.context) log.extend(writing, said.blocks)
        else writing = log.reply(at, item, said.blocks, turnId)
        return { turn: writing }
      case 'result':
        writing = undefined
        return log.result(at, item, said.id, said.content, said.isError)
      case 'summary':
        return { turn: log.summary(at, item, said.blocks) }
      case 'rollback':
        return rolledBack(at, said.turns)
      case 'tokens':
        count(said)
        return at
      case 'turn':
        model = said.model ?? model
        turnId = said.id ?? turnId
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

import { type PromptBlock, textOf } from '@anabranch/core'
import { textBlock } from './blocks.ts'
import type { Turn } from './turns.ts'

type QuotedTurn = Pick<Turn, 'kind' | 'blocks' | 'results'>

/** A summary replaces all that came before it, so the messages that a compaction kept are quoted in it. */
export function quoteKept(turns: readonly QuotedTurn[]): PromptBlock[] {
  const quotes = turns.filter((turn) => turn.kind !== 'summary').flatMap(quote)
  return quotes.length === 0
    ? []
    : [textBlock(`These messages were kept as they were:\n\n${quotes.join('\n\n')}`)]
}

function quote({ kind, blocks, results }: QuotedTurn): string[] {
  const speaker = kind === 'reply' ? 'Assistant' : 'User'
  const said = blocks.map((block) => {
    if (block.type === 'tool_use') return `${speaker} called ${block.name}: ${JSON.stringify(block.input)}`
    return `${speaker}: ${block.type === 'text' ? block.text : '[an image]'}`
  })
  return [...said, ...results.map(({ call, content }) => `Result of ${call.name}: ${textOf(content)}`)]
}

/** The turns that lead to `last`, from the one that `isKept` first accepts. */
export function keptTurns(last: Turn | null, isKept: (turn: Turn) => boolean): Turn[] {
  const turns: Turn[] = []
  for (let turn = last; turn && isKept(turn); turn = turn.parent) turns.push(turn)
  return turns.reverse()
}

import { isDeepStrictEqual } from 'node:util'
import { type Block, type Frozen, type Message, textOf } from '@anabranch/core'
import { type Answer, type Call, type Move, scriptFor } from './scripts.ts'

/** A recorded reply, and what came back. */
interface Round {
  calls: Call[]
  answers: Answer[]
  /** A call did not run, or the files changed from outside, so what the script knew may be stale. */
  disturbed: boolean
}

const isNote = (text: string) => /^<(merge|edit|update|environment)[\s>]/.test(text)

const callsOf = (blocks: Frozen<Block[]>): Call[] =>
  blocks.flatMap((block) => (block.type === 'tool_use' ? [{ name: block.name, input: block.input }] : []))

function sinceLatestPrompt(messages: Frozen<Message[]>): { prompt: string; rounds: Round[] } {
  let prompt = ''
  let rounds: Round[] = []
  for (const { role, content } of messages) {
    if (role === 'assistant') {
      rounds.push({ calls: callsOf(content), answers: [], disturbed: false })
      continue
    }
    for (const block of content) {
      const round = rounds.at(-1)
      if (block.type === 'text' && !isNote(block.text)) {
        prompt = block.text
        rounds = []
      } else if (round && block.type === 'tool_result') {
        const text = textOf(block.content)
        round.answers.push({ text, failed: block.is_error === true })
        round.disturbed ||= /^not run\b/i.test(text)
      } else if (round) round.disturbed = true
    }
  }
  return { prompt, rounds }
}

/**
 * The demo keeps no state: it finds its place by running the latest prompt's script against the recorded
 * answers. Wherever the record leaves the script, the script starts again.
 */
export function nextMove(messages: Frozen<Message[]>): Move {
  const { prompt, rounds } = sinceLatestPrompt(messages)
  const start = scriptFor(prompt)
  if (typeof start !== 'function') return start
  let script = start()
  let step = script.next()
  let restarted = false
  for (const { calls, answers, disturbed } of rounds) {
    restarted = disturbed || step.done === true || !isDeepStrictEqual(calls, step.value.calls)
    if (restarted) script = start()
    step = script.next(answers)
  }
  const move = step.value
  return restarted ? { ...move, text: `Things may have changed, so I am starting over. ${move.text}` } : move
}

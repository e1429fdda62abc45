import { hash } from 'node:crypto'
import { type Block, type ToolUseBlock, textOf } from '@anabranch/core'
import { textBlock } from './blocks.ts'
import {
  encodeContent,
  freeCallId,
  NOTHING_SAID,
  notRunBlock,
  resultBlock,
  withStoredImage,
} from './content.ts'
import type { ParsedLog } from './log-file.ts'
import { fullerSpend, tokensOf } from './spend.ts'
import type { Keep, TranscriptStep } from './transcript.ts'
import type { Turn } from './turns.ts'

/** A step, with what is needed to sort it into its transcript. */
export interface PlacedStep extends TranscriptStep {
  readonly parent: PlacedStep | null
  readonly base: PlacedStep | null
  readonly order: number
  /** Every file that holds it. */
  readonly logs: ParsedLog[]
}

type Draft = Omit<PlacedStep, 'key' | 'content' | 'logs'>

/** A turn's steps: its own, and one for each result. */
interface Visited {
  readonly steps: PlacedStep[]
  /** Its calls as the log has them, and as the steps do. */
  readonly calls: Map<ToolUseBlock, ToolUseBlock>
}

const digest = (text: string) => hash('sha256', text)

/** Turns the turns of related files into steps. What several files hold becomes one step. */
export function stepsOf(logs: readonly ParsedLog[], keep: Keep): PlacedStep[] {
  const steps = new Map<string, PlacedStep>()
  const visited = new Map<Turn, Visited>()
  const places = new Map<Turn, { log: ParsedLog; order: number }>()
  const followers = new Map<Turn | null, Turn[]>()
  /** The call ids of the history being walked. */
  const taken = new Set<string>()

  function place(draft: Draft, identity: string, log: ParsedLog, isShared = false): PlacedStep {
    const content = keep(encodeContent(draft.blocks))
    // A resumed session may begin at a compaction, so a named summary is known without its history.
    const isLandmark = draft.kind === 'summary' && identity !== ''
    const subject = isLandmark ? textOf(draft.blocks.slice(0, 1)) : `${draft.parent?.key} ${content}`
    let key = digest(`${draft.kind} ${identity} ${subject}`)
    // The same thing said twice at one point of one log is two steps.
    while (!isShared && steps.get(key)?.logs.includes(log)) key = digest(key)
    const known = steps.get(key)
    if (known) {
      if (!known.logs.includes(log)) known.logs.push(log)
      if (draft.spend) known.spend = fullerSpend(known.spend, draft.spend)
      return known
    }
    const order = Math.max(draft.order, draft.parent?.order ?? 0, draft.base?.order ?? 0)
    const step = Object.assign(draft, { key, content, order, logs: [log] })
    steps.set(key, step)
    return step
  }

  /** The step that a turn follows, once every open call has an answer. */
  function stepBefore(turn: Turn, log: ParsedLog, order: number): PlacedStep | null {
    const above = turn.parent && visited.get(turn.parent)
    const filler = { base: null, time: turn.time, order }
    if (!above) {
      if (turn.kind !== 'reply') return null
      const blocks = [textBlock('[The log begins after the start of this conversation.]')]
      const start = { ...filler, ...originOf(turn), parent: null, blocks, title: 'start of the log' }
      return place({ ...start, kind: 'prompt' }, turn.identity, log, true)
    }
    const results = turn.parent?.results.slice(0, turn.afterResults) ?? []
    let parent = above.steps[results.length] ?? null
    if (results.length === above.calls.size) return parent
    const answered = new Set(results.map((result) => result.call))
    for (const [logged, call] of above.calls) {
      if (answered.has(logged)) continue
      const blocks = [notRunBlock(call)]
      parent = place({ ...filler, kind: 'tool', parent, blocks, call, notRun: true }, '', log, true)
    }
    return parent
  }

  const originOf = (turn: Turn) => ({
    base: (turn.base && visited.get(turn.base)?.steps[0]) ?? null,
    label: turn.label,
  })

  function visit(turn: Turn, log: ParsedLog, order: number): Visited {
    const calls: Visited['calls'] = new Map()
    const blocks = turn.blocks.map((block): Block => {
      if (block.type !== 'tool_use') return withStoredImage(block, keep)
      const id = freeCallId(block.id, taken)
      const call = id === block.id ? block : { ...block, id }
      taken.add(call.id)
      calls.set(block, call)
      return call
    })
    if (blocks.length === 0) blocks.push(textBlock(NOTHING_SAID[turn.kind]))
    const parent = stepBefore(turn, log, order)
    const { kind, time, title, failed, label } = turn
    const spend = turn.spend && tokensOf(turn.spend.usage) > 0 ? turn.spend : undefined
    const base = parent ? null : originOf(turn).base
    const isShared = log.file.format === 'chat'
    let last = place(
      { kind, parent, base, blocks, time, title, label, failed, spend, order },
      turn.identity,
      log,
      isShared,
    )
    const own = [last]
    for (const result of turn.results) {
      const call = calls.get(result.call) ?? result.call
      const blocks = [resultBlock(call, result, keep)]
      const { isError: failed, time } = result
      last = place(
        { kind: 'tool', parent: last, base: null, order, blocks, call, failed, time },
        '',
        log,
        isShared,
      )
      own.push(last)
    }
    return { steps: own, calls }
  }

  /** Depth first, and as a loop: histories get very deep. */
  function walk(root: Turn) {
    const pending = [root]
    const entered = new Set<Turn>()
    for (let turn = pending.at(-1); turn; turn = pending.at(-1)) {
      const at = places.get(turn)
      if (entered.has(turn) || visited.has(turn) || !at) {
        pending.pop()
        if (entered.delete(turn))
          for (const call of visited.get(turn)?.calls.values() ?? []) taken.delete(call.id)
        continue
      }
      entered.add(turn)
      visited.set(turn, visit(turn, at.log, at.order))
      for (const next of followers.get(turn)?.toReversed() ?? []) if (!visited.has(next)) pending.push(next)
    }
  }

  for (const log of logs) {
    for (const turn of log.turns) {
      places.set(turn, { log, order: places.size })
      const leader = turn.parent ?? turn.base ?? null
      const list = followers.get(leader)
      if (list) list.push(turn)
      else followers.set(leader, [turn])
    }
  }
  for (const root of followers.get(null) ?? []) walk(root)
  // Logs that name one another as parent have no root. The first of their turns becomes one.
  for (const turn of places.keys()) if (!visited.has(turn)) walk(turn)
  return [...steps.values()].sort((a, b) => a.order - b.order)
}

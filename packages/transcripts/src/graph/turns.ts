import { isDeepStrictEqual } from 'node:util'
import { type PromptBlock, type ToolUseBlock, textOf, type Usage } from '@anabranch/core'
import type { Report } from '../input/entries.ts'
import { type ReplyBlock, textBlock } from './blocks.ts'

/** Where and when an entry was written. */
export interface Stamp {
  readonly line: number
  readonly time: number | null
}

export interface LoggedSpend {
  readonly model: string
  readonly usage: Usage
  /** Where the log states it. */
  readonly costUsd: number | null
  /** Names the request, where several entries or files may tell of it. */
  readonly request?: string
}

export interface CallResult extends Stamp {
  readonly call: ToolUseBlock
  readonly content: PromptBlock[]
  readonly isError: boolean
}

/** One message of a log. A reply holds the results of its calls, wherever the log has them. */
export interface Turn extends Stamp {
  readonly kind: 'prompt' | 'reply' | 'summary'
  parent: Turn | null
  /** How many of the parent's results come before this turn. Absent means all. */
  afterResults?: number
  blocks: (PromptBlock | ReplyBlock)[]
  readonly results: CallResult[]
  /** Tells apart turns that say the same. A copy of the turn in another file has the same one. */
  identity: string
  /** A person began an exchange here. */
  typed: boolean
  /** What names it, where its text would not. */
  title?: string
  spend?: LoggedSpend
  failed?: boolean
  /** For a subagent's first turn: the turn that started it. */
  base?: Turn
  /** What to call a branch that begins here. */
  label?: string
}

/** Text that the agent's harness put in a user turn, waiting for the message that it goes with. */
interface Context {
  readonly earlier: Context | undefined
  readonly stamp: Stamp
  readonly blocks: PromptBlock[]
  /** The slash command that it stands for. */
  readonly command: string | undefined
}

/** The point that a conversation has reached. */
export interface Position {
  readonly turn: Turn | null
  readonly afterResults?: number
  readonly context?: Context
}

export const START: Position = { turn: null }

export function withContext(at: Position, stamp: Stamp, blocks: PromptBlock[], command?: string): Position {
  return blocks.length === 0 ? at : { ...at, context: { earlier: at.context, stamp, blocks, command } }
}

function contextOf(at: Position): Context[] {
  const all: Context[] = []
  for (let context = at.context; context; context = context.earlier) all.push(context)
  return all.reverse()
}

interface Call {
  readonly reply: Turn
  readonly call: ToolUseBlock
  result?: CallResult
}

/** Gathers one file's turns, parents first, and joins each result to its call. */
export class TurnLog {
  readonly turns: Turn[] = []
  private readonly calls = new Map<string, Call[]>()
  private readonly continued = new Set<Turn | null>()
  private readonly report: Report

  constructor(report: Report) {
    this.report = report
  }

  prompt(at: Position, stamp: Stamp, blocks: PromptBlock[], identity = ''): Position {
    if (blocks.length === 0) return at
    const before = contextOf(at).flatMap((context) => context.blocks)
    const turn = this.add('prompt', at, stamp, [...before, ...blocks], identity)
    turn.typed = true
    turn.title = textOf(blocks)
    return { turn }
  }

  reply(at: Position, stamp: Stamp, blocks: ReplyBlock[], identity = ''): Turn {
    const turn = this.add('reply', this.settleContext(at, identity), stamp, [], identity)
    this.extend(turn, blocks)
    return turn
  }

  extend(reply: Turn, blocks: ReplyBlock[]) {
    for (const block of blocks) {
      reply.blocks.push(block)
      if (block.type !== 'tool_use') continue
      // Where an id is used again, a result belongs to the latest reply that has it.
      const calls = this.calls.get(block.id)
      if (calls?.[0]?.reply === reply) calls.push({ reply, call: block })
      else this.calls.set(block.id, [{ reply, call: block }])
    }
  }

  result(at: Position, stamp: Stamp, id: string, content: PromptBlock[], isError: boolean): Position {
    const calls = this.calls.get(id) ?? []
    const open = calls.find((call) => !call.result)
    if (open) {
      open.result = { line: stamp.line, time: stamp.time, call: open.call, content, isError }
      const count = open.reply.results.push(open.result)
      return at.turn === open.reply && at.afterResults !== undefined ? { ...at, afterResults: count } : at
    }
    if (calls.some((call) => isDeepStrictEqual(call.result?.content, content))) {
      this.report(stamp.line, 'duplicate-result', `This repeats the result of call ${id}, and was skipped.`)
      return at
    }
    this.report(stamp.line, 'missing-call', `No open call has the id "${id}". Its result was kept as text.`)
    const note = textBlock('[The result of a tool call that is not in the log:]')
    const turn = this.add('prompt', { turn: this.turns.at(-1) ?? null }, stamp, [note, ...content], id)
    turn.title = 'result without a call'
    return { turn }
  }

  summary(at: Position, stamp: Stamp, blocks: PromptBlock[], identity = ''): Turn {
    return this.add('summary', at, stamp, blocks, identity)
  }

  /** The reply that made a call. */
  callerOf(id: string): Turn | undefined {
    return this.calls.get(id)?.[0]?.reply
  }

  /** Context that a reply follows joins the prompt before it, or else is a prompt of its own. */
  private settleContext(at: Position, identity: string): Position {
    const contexts = contextOf(at)
    const [first] = contexts
    if (!first) return at
    const blocks = contexts.flatMap((context) => context.blocks)
    const command = contexts.findLast((context) => context.command)?.command
    if (at.turn?.kind === 'prompt' && !command && !this.continued.has(at.turn)) {
      at.turn.blocks = at.turn.blocks.concat(blocks)
      return { turn: at.turn }
    }
    const turn = this.add('prompt', at, first.stamp, blocks, identity)
    turn.typed = command !== undefined
    turn.title = command ?? 'added context'
    return { turn }
  }

  private add(
    kind: Turn['kind'],
    at: Position,
    stamp: Stamp,
    blocks: Turn['blocks'],
    identity: string,
  ): Turn {
    const turn: Turn = {
      kind,
      parent: at.turn,
      afterResults: at.afterResults,
      line: stamp.line,
      time: stamp.time,
      blocks,
      results: [],
      identity,
      typed: false,
    }
    this.continued.add(at.turn)
    this.turns.push(turn)
    return turn
  }
}

import { type ExternalAgent, type PromptBlock, textOf } from '@anabranch/core'
import {
  fullerSpend,
  type LoggedResult,
  type LoggedSpend,
  type ReplyBlock,
  timeOf,
} from '@anabranch/transcripts'
import { type ClassifiedEntry, classifyEntry, type Entry, isKept } from './entries.ts'

/** A step as an agent's log has it, with the entries that stand for it. */
export interface LoggedStep {
  readonly kind: 'prompt' | 'reply' | 'tool' | 'summary'
  readonly blocks: (PromptBlock | ReplyBlock)[]
  readonly entries: Entry[]
  /** When its message was written. */
  readonly time: number | null
  /** On a prompt: what names it, and whether a person typed it. */
  title?: string
  typed?: boolean
  result?: LoggedResult
  spend?: LoggedSpend
  failed?: boolean
}

type Context = Extract<ClassifiedEntry, { type: 'context' }>

/**
 * Turns the entries that follow a step into the next steps. `rest` is what is no whole step yet: pass it again,
 * with the entries that come after it. `isOver` says that a reply which is still being written will get no more.
 */
export function splitLog(
  agent: ExternalAgent,
  given: readonly Entry[],
  isOver = false,
): { steps: LoggedStep[]; rest: Entry[] } {
  const entries = given.filter((entry) => isKept(agent, entry))
  const steps: LoggedStep[] = []
  /** Entries that make no step of their own, and go with the next. */
  let lead: Entry[] = []
  let contexts: Context[] = []
  let reply: { step: LoggedStep; message?: string; isWhole: boolean } | undefined

  function begin(kind: LoggedStep['kind'], blocks: LoggedStep['blocks'], entry?: Entry): LoggedStep {
    const own = entry ? [...lead, entry] : lead
    const step = { kind, blocks, entries: own, time: timeOf(own.at(-1)?.timestamp) }
    lead = []
    contexts = []
    reply = undefined
    steps.push(step)
    return step
  }

  const contextBlocks = () => contexts.flatMap((context) => context.blocks)

  /** Text that the agent added joins the prompt before it, or else is a prompt of its own. */
  function settleContext() {
    const blocks = contextBlocks()
    if (blocks.length === 0) return
    const command = contexts.findLast((context) => context.command)?.command
    const last = steps.at(-1)
    if (last?.kind === 'prompt' && !command) {
      last.blocks.push(...blocks)
      last.entries.push(...lead.splice(0))
      contexts = []
    } else
      Object.assign(begin('prompt', blocks), { title: command ?? 'added context', typed: Boolean(command) })
  }

  function addToReply(entry: Entry, classified: Extract<ClassifiedEntry, { type: 'reply' }>) {
    const { message, spend } = classified
    const goesOn =
      message === undefined ? !reply?.isWhole && contexts.length === 0 : reply?.message === message
    if (reply && goesOn) {
      reply.step.blocks.push(...classified.blocks)
      reply.step.entries.push(...(contexts.length === 0 ? lead.splice(0) : []), entry)
    } else {
      settleContext()
      reply = { step: begin('reply', [...classified.blocks], entry), message, isWhole: false }
    }
    reply.isWhole = classified.isWhole ?? false
    reply.step.failed ||= classified.failed
    if (spend) reply.step.spend = fullerSpend(reply.step.spend, spend)
  }

  for (const entry of entries) {
    const classified = classifyEntry(agent, entry)
    const previous = lead.length > 0 ? lead : (steps.at(-1)?.entries ?? lead)
    switch (classified.type) {
      case 'usage':
        if (reply) {
          reply.step.spend ??= classified.spend
          reply.isWhole = true
        }
        previous.push(entry)
        break
      case 'note':
        previous.push(entry)
        break
      case 'context':
        contexts.push(classified)
        lead.push(entry)
        break
      case 'opening':
        lead.push(entry)
        break
      case 'prompt':
      case 'summary': {
        const before = classified.type === 'prompt' ? [...contextBlocks(), ...(classified.context ?? [])] : []
        const step = begin(classified.type, [...before, ...classified.blocks], entry)
        if (classified.type === 'prompt')
          Object.assign(step, { title: textOf(classified.blocks), typed: true })
        break
      }
      case 'results':
        for (const [index, result] of classified.results.entries()) {
          // Added text must follow all of a reply's results, so it goes on waiting.
          const own = index > 0 ? [] : [...(contexts.length === 0 ? lead.splice(0) : []), entry]
          const time = timeOf(entry.timestamp)
          steps.push({ kind: 'tool', blocks: [], entries: own, time, result, failed: result.isError })
        }
        break
      case 'reply':
        addToReply(entry, classified)
    }
  }

  const unfinished = reply && !reply.isWhole && !isOver ? steps.splice(steps.indexOf(reply.step)) : []
  const waiting = new Set([...unfinished.flatMap((step) => step.entries), ...lead])
  return { steps, rest: entries.filter((entry) => waiting.has(entry)) }
}

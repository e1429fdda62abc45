import { contextAt, messagesOf, settingsOf } from '@anabranch/agent'
import { textBlock } from '@anabranch/conversation'
import type { Block, ExternalAgent, Frozen, Message, PromptBlock } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import { type CutLog, cutLog } from '../log/cut.ts'
import type { Entry } from '../log/entries.ts'
import { lateTools } from './request-settings.ts'

export interface Conversation {
  readonly log: CutLog | undefined
  /** The log's last entries, where no step of the history holds them yet. */
  readonly added: Entry[]
  /** Where there is no log: all before the prompt. */
  readonly translated: Frozen<Message[]>
  /** What the agent has yet to be told. */
  readonly prompt: Frozen<PromptBlock[]>
}

const isPromptBlock = (block: Frozen<Block>) => block.type === 'text' || block.type === 'image'

/** Thinking is bound to the request that made it, and a provider's searches to its tools. */
function portable(block: Frozen<Block>): Frozen<Block>[] {
  if (block.type === 'text') return [textBlock(block.text)]
  if (block.type === 'server_tool_use')
    return [textBlock(`[Searched the web: ${JSON.stringify(block.input)}]`)]
  return block.type === 'image' || block.type === 'tool_use' || block.type === 'tool_result' ? [block] : []
}

const noFinishNote = (what: string) => textBlock(`<update>\nYou have no finish tool. ${what}\n</update>`)

/** A recorded session has no `finish`, and giving it one would cost its forks their cache. */
const lacksFinish = (branch: BranchHandle) => settingsOf(branch).tools.length === 0

export const givesOutputInWords = (branch: BranchHandle) =>
  branch.record().options.schema !== undefined && lacksFinish(branch)

function adviceFor(branch: BranchHandle) {
  if (givesOutputInWords(branch))
    return [noFinishNote('End your answer with that output in a ```json block instead.')]
  return branch.record().options.plan && lacksFinish(branch)
    ? [noFinishNote('Give your plan as your answer instead.')]
    : []
}

/** The agent's own log where that holds every reply so far, and otherwise the whole context to translate. */
export function conversationAt(branch: BranchHandle, agent: ExternalAgent): Conversation {
  const head = branch.head()
  const parts = contextAt(branch, head.record.id)
  const advice = adviceFor(branch)
  const log = cutLog(branch.objects, head, agent)
  if (log?.unlogged.every(({ record }) => ['prompt', 'merge', 'edit'].includes(record.kind))) {
    const unlogged = new Set(log.unlogged)
    const blocks = parts.filter(({ step }) => unlogged.has(step)).flatMap((part) => part.blocks)
    const added = lateTools(branch, log)
    const prompt = [...blocks.filter(isPromptBlock), ...advice]
    return { log: { ...log, entries: [...log.entries, ...added] }, added, translated: [], prompt }
  }
  const said = parts
    .map((part) => ({ ...part, blocks: part.blocks.flatMap(portable) }))
    .filter(({ blocks }) => blocks.length > 0)
  const cut =
    said.findLastIndex(({ step }) => step.record.kind === 'reply' || step.record.kind === 'tool') + 1
  const prompt = said.slice(cut).flatMap((part) => part.blocks.filter(isPromptBlock))
  const translated = messagesOf(said.slice(0, cut))
  return { log: undefined, added: [], translated, prompt: [...prompt, ...advice] }
}

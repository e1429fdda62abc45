import { imageBlocksIn, inlineImages, type LoadedStep, lineage, textBlock } from '@anabranch/conversation'
import {
  type Block,
  briefingBlocks,
  type Frozen,
  freeze,
  type Hash,
  type Message,
  type StepId,
} from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import type { ModelRequest } from '@anabranch/models'
import { type Omission, omitFrom } from './omission.ts'

export type Conversations = Pick<BranchHandle, 'history' | 'objects'>

export const settingsOf = (branch: BranchHandle) => branch.history.settings(branch.record().settings)

/** What one step adds to a request. Its blocks are the same objects in every fork. */
export interface ContextPart {
  readonly step: LoadedStep
  readonly role: Message['role']
  readonly blocks: Frozen<Block[]>
}

const prepared = new WeakMap<LoadedStep, Frozen<Block[]>>()

function sendableBlocks(source: Conversations, step: LoadedStep): Frozen<Block[]> {
  const recorded = step.content().blocks
  if (!step.content().briefing && imageBlocksIn(recorded).length === 0) return recorded
  let blocks = prepared.get(step)
  if (!blocks) {
    const inlined = recorded.map((block) => inlineImages(source.objects, block))
    blocks = freeze([...briefingBlocks(step.content()), ...inlined])
    prepared.set(step, blocks)
  }
  return blocks
}

/** The steps that the model sees at `head`, oldest first: those since the latest summary, and that summary. */
export function contextAt(source: Conversations, head: StepId, settings?: Hash): ContextPart[] {
  const parts: ContextPart[] = []
  const modelOf = (hash: Hash) => source.history.settings(hash).model
  const model = modelOf(settings ?? source.history.at(head).record.settings)
  let omission: Omission = {}
  // Outside a transaction, each step that has to be read would lock and unlock the store.
  source.objects.batch(() => {
    for (const step of lineage(source.history.at(head))) {
      const blocks = omitFrom(sendableBlocks(source, step), omission)
      if (blocks.length > 0)
        parts.push({ step, role: step.record.kind === 'reply' ? 'assistant' : 'user', blocks })
      if (step.record.kind === 'summary') break
      const { dropsThinking, dropsImages, preface } = step.content()
      if (preface) parts.push({ step, role: 'user', blocks: [textBlock(preface)] })
      if (dropsThinking) omission = { ...omission, dropsThinking }
      // Images that one model refused are left out only for that model.
      if (dropsImages && modelOf(step.record.settings) === model) {
        omission = { ...omission, dropsImages: [...(omission.dropsImages ?? []), ...dropsImages] }
      }
    }
  })
  return parts.reverse()
}

/** Joins neighbours of one role into a turn. */
export function messagesOf(parts: readonly Pick<ContextPart, 'role' | 'blocks'>[]): Frozen<Message[]> {
  const messages: { role: Message['role']; content: Frozen<Block>[] }[] = []
  for (const { role, blocks } of parts) {
    const last = messages.at(-1)
    if (last?.role === role) last.content.push(...blocks)
    else messages.push({ role, content: [...blocks] })
  }
  return messages
}

/** A pure function of the record. `settings` is a branch's, where it has changed model since the step. */
export function requestAt(source: Conversations, head: StepId, settings?: Hash): ModelRequest {
  return {
    settings: source.history.settings(settings ?? source.history.at(head).record.settings),
    messages: messagesOf(contextAt(source, head, settings)),
  }
}

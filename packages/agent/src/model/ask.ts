import { openCalls, textBlock } from '@anabranch/conversation'
import { AnabranchError, estimateTokens, type StepId, textOf } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import { outline } from '@anabranch/models'
import { contextAt, messagesOf, settingsOf } from '../context/context.ts'
import type { Job } from './attempt.ts'
import { tokensAt } from './context-size.ts'
import { exchange, routeOf } from './exchange.ts'
import type { ModelRegistry } from './registry.ts'

export interface Question {
  /** Whose model answers, and whose spend and budgets it counts on. */
  branch: BranchHandle
  /** The context that the question is appended to, which is read from cache. Null asks with none, and no tools. */
  after: StepId | null
  text: string
  signal: AbortSignal
}

/** Asks a branch's model something on the side. It records the spend and no step, and runs no tool. */
export async function askModel(models: ModelRegistry, question: Question): Promise<string> {
  const reply = await exchange(jobFor(models, question, 'nothing'), () => null)
  const answer = textOf(reply.blocks).trim()
  if (answer) return answer
  throw new AnabranchError('no-answer', 'The model gave no answer in words.', {
    hint: 'Try again.',
    kind: 'unavailable',
  })
}

export function jobFor(models: ModelRegistry, question: Question, shows: Job['shows']): Job {
  const { branch, after, text, signal } = question
  const settings = settingsOf(branch)
  const job = { ...routeOf(models, branch, { settings }), signal, shows }
  if (after === null) {
    const messages = [{ role: 'user' as const, content: [textBlock(text)] }]
    const request = { settings: { ...settings, system: '', tools: [], serverTools: undefined }, messages }
    return { ...job, request, tokens: outline(request).tokens }
  }
  const unanswered = openCalls(branch.history.at(after)).map(({ id }) => ({
    type: 'tool_result' as const,
    tool_use_id: id,
    content: [textBlock('Not run.')],
    is_error: true,
  }))
  const blocks = [...unanswered, textBlock(text)]
  const context = contextAt(branch, after, branch.record().settings)
  const request = { settings, messages: messagesOf([...context, { role: 'user', blocks }]) }
  const tokens =
    tokensAt(branch.history.at(after), { settings, messages: messagesOf(context) }) + estimateTokens(text)
  return { ...job, request, tokens, ownBlocks: blocks.length }
}

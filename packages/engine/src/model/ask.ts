import { AnabranchError, type BranchRecord, type Environment, type StepId, textOf } from '@anabranch/core'
import { estimateTokens, type ModelRequest, outline } from '@anabranch/models'
import { environmentOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { textBlock } from '../record/append.ts'
import { openCalls } from '../record/calls.ts'
import { contextAt, messagesOf, requestAt } from '../record/context.ts'
import type { Job } from './attempt.ts'
import { exchange, routeOf } from './exchange.ts'
import { tokensAt } from './fullness.ts'

export interface Question {
  /** Whose model answers, and whose spend and budgets it counts on. */
  branch: BranchRecord
  /** The context that the question is appended to, which is read from cache. Null asks with none, and no tools. */
  after: StepId | null
  text: string
  signal: AbortSignal
  environment?: Environment
}

/** Asks a branch's model something on the side. It records the spend and no step, and runs no tool. */
export async function askModel(engine: Engine, question: Question): Promise<string> {
  if (engine.history.settings(question.branch.settings).provider === 'demo') {
    throw new AnabranchError('scripted-run', "The demo's model is a script, and has no answer to that.", {
      hint: 'Connect a model under Settings, and start a run of your own.',
    })
  }
  const reply = await exchange(engine, jobFor(engine, question, 'nothing'), () => null)
  const answer = textOf(reply.blocks).trim()
  if (answer) return answer
  throw new AnabranchError('no-answer', 'The model gave no answer in words.', {
    hint: 'Try again.',
    kind: 'unavailable',
  })
}

export function jobFor(engine: Engine, question: Question, shows: Job['shows']): Job {
  const { branch, after, text, signal, environment = environmentOf(engine, branch) } = question
  const settings = engine.history.settings(branch.settings)
  if (after === null) {
    const messages = [{ role: 'user' as const, content: [textBlock(text)] }]
    const request: ModelRequest = {
      settings: { ...settings, system: '', tools: [], serverTools: undefined },
      messages,
    }
    return {
      branch,
      request,
      signal,
      shows,
      tokens: outline(request).tokens,
      ...routeOf(engine, environment, request),
    }
  }
  const unanswered = openCalls(engine.history.at(after)).map(({ id }) => ({
    type: 'tool_result' as const,
    tool_use_id: id,
    content: [textBlock('Not run.')],
    is_error: true,
  }))
  const blocks = [...unanswered, textBlock(text)]
  const request = { settings, messages: messagesOf([...contextAt(engine, after), { role: 'user', blocks }]) }
  const tokens = tokensAt(engine, after, requestAt(engine, after, branch.settings)) + estimateTokens(text)
  return {
    branch,
    request,
    signal,
    shows,
    tokens,
    ownBlocks: blocks.length,
    ...routeOf(engine, environment, request),
  }
}

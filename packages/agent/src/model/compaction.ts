import { briefingAt, type LoadedStep, lineage, textBlock } from '@anabranch/conversation'
import { AnabranchError, type Block, estimateTokens, type Frozen, type StepId, textOf } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import { ModelError } from '@anabranch/models'
import { type Conversations, contextAt, settingsOf } from '../context/context.ts'
import { admitModel } from './access.ts'
import { jobFor } from './ask.ts'
import { exchange } from './exchange.ts'
import type { ModelRegistry } from './registry.ts'

const SUMMARIZE = `Summarize this conversation so that the work can go on from your summary alone: it will replace everything before it. Keep what the user asked for and ruled out, what was learned, each file that was changed and why, what was tried and failed, and what is left to do. Keep paths, names and commands exact. Answer in text only, and call no tool.`

const PREAMBLE =
  'The conversation so far was replaced by this summary of it. Your files are as you left them.'

const MIN_TRANSCRIPT_CHARACTERS = 2000

/** Splits off the prompts at the head that the model has yet to read. They go on verbatim. */
function split(head: LoadedStep): { read: LoadedStep | null; unread: Frozen<Block>[] } {
  const unread: Frozen<Block>[] = []
  for (const step of lineage(head)) {
    if (step.record.kind !== 'prompt') return { read: step, unread }
    unread.unshift(...step.content().blocks)
  }
  return { read: null, unread }
}

/** Without a reply since the last summary, another one would shorten nothing. */
export function canCompact(head: LoadedStep): boolean {
  for (const { record } of lineage(head)) {
    if (record.kind === 'reply' || record.kind === 'summary') return record.kind === 'reply'
  }
  return false
}

/** Appends a summary step, from which the context starts again. The caller has checked `canCompact`. */
export async function compact(
  models: ModelRegistry,
  branch: BranchHandle,
  signal: AbortSignal,
): Promise<void> {
  const head = branch.head()
  const { read, unread } = split(head)
  if (!read) throw new Error('There is nothing to summarize.')
  const inContext = jobFor(models, { signal, branch, after: read.record.id, text: SUMMARIZE }, 'compacting')
  const window = inContext.facts.contextWindow ?? inContext.tokens
  const { status, result } = branch.record()
  const hasEnded = status === 'ended' && !result?.reason
  const carried = unread.length > 0 || hasEnded ? unread : latestInstruction(head, window / 10)

  /** False if the request did not fit, or the model did not answer in words. */
  async function summarize(job: typeof inContext): Promise<boolean> {
    let recorded = false
    try {
      await exchange(job, (reply, notices) => {
        const summary = textOf(reply.blocks).trim()
        if (!summary || reply.blocks.some((block) => block.type === 'tool_use')) return null
        recorded = true
        return branch.append({
          kind: 'summary',
          name: 'Summary of the work so far',
          content: {
            blocks: [textBlock(`${PREAMBLE}\n\n${summary}`), ...carried],
            briefing: briefingAt(head),
          },
          detail: { ...(notices.length > 0 && { notices }), ...(hasEnded && { final: true }) },
        }).id
      })
    } catch (error) {
      if (!(error instanceof ModelError && error.remedy === 'compact')) throw error
    }
    return recorded
  }

  if (inContext.tokens <= window && (await summarize(inContext))) return
  const transcript = transcriptAt(branch, read.record.id)
  // Two characters a token fill about half of the window.
  let size = Math.min(transcript.length, window * 2)
  for (let tries = 0; tries < 4; tries++, size = Math.max(size / 2, MIN_TRANSCRIPT_CHARACTERS)) {
    const text = `<conversation>\n${withoutMiddle(transcript, size)}\n</conversation>\n\n${SUMMARIZE}`
    if (await summarize(jobFor(models, { signal, branch, after: null, text }, 'compacting'))) return
  }
  throw new AnabranchError('compaction-failed', 'The model could not write a summary of the context.', {
    hint: 'Fork from an earlier step, or go on with a model that has a larger context window.',
    kind: 'unavailable',
  })
}

/** The instruction that is being worked on, since its exact words, schema and parameters matter. */
function latestInstruction(head: LoadedStep, maxTokens: number): Frozen<Block>[] {
  for (const step of lineage(head)) {
    if (step.record.kind !== 'prompt' || step.record.detail.origin === 'engine') continue
    const { blocks } = step.content()
    if (estimateTokens(textOf(blocks)) > maxTokens) break
    return [textBlock('Go on from where the summary ends. This was your latest instruction:'), ...blocks]
  }
  return [textBlock('Go on from where the summary ends.')]
}

function transcriptAt(source: Conversations, head: StepId): string {
  const line = (block: Frozen<Block>) =>
    block.type === 'tool_use' ? `${block.name} ${JSON.stringify(block.input)}` : textOf([block])
  return contextAt(source, head)
    .map(({ step, blocks }) => `[${step.record.kind}] ${blocks.map(line).filter(Boolean).join('\n')}`)
    .join('\n\n')
}

/** The start has the task, and the end the present state of the work. */
function withoutMiddle(text: string, size: number): string {
  if (text.length <= size) return text
  return `${text.slice(0, size / 4)}\n\n[A part is left out here for length.]\n\n${text.slice((-size * 3) / 4)}`
}

export async function compactOnRequest(models: ModelRegistry, branch: BranchHandle, signal: AbortSignal) {
  await admitModel(models, branch.environment(), {}, settingsOf(branch))
  if (canCompact(branch.head())) return compact(models, branch, signal)
  throw new AnabranchError(
    'nothing-to-compact',
    `Branch ${branch.record().number} has no reply left to summarize.`,
    {
      hint: 'Its context is as short as a summary can make it.',
      kind: 'conflict',
    },
  )
}

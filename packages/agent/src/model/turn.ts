import { replyDraft } from '@anabranch/conversation'
import type { Notice, StepDetail } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import { ModelError, type ModelReply, promptTokens } from '@anabranch/models'
import { type ContextPart, contextAt, messagesOf } from '../context/context.ts'
import { canCompact, compact } from './compaction.ts'
import { compactsAt, tokensAt } from './context-size.ts'
import { exchange, routeOf } from './exchange.ts'
import type { ModelRegistry } from './registry.ts'

/** Records the model's next reply, or a summary that makes room for it. */
export async function takeTurn(
  models: ModelRegistry,
  branch: BranchHandle,
  signal: AbortSignal,
): Promise<void> {
  const { head: id, settings, forkedFrom } = branch.record()
  const head = branch.history.at(id)
  const parts = contextAt(branch, id, settings)
  const request = { settings: branch.history.settings(settings), messages: messagesOf(parts) }
  const ownBlocks = forkedFrom ? ownBlocksOf(branch.history.at(forkedFrom).record.depth, parts) : undefined
  const tokens = tokensAt(head, request)
  const job = { ...routeOf(models, branch, request), request, signal, ownBlocks, tokens }
  if (canCompact(head) && job.tokens >= (compactsAt(job.facts) ?? Infinity))
    return compact(models, branch, signal)
  try {
    await exchange({ ...job, shows: 'reply', canCompact: canCompact(head) }, (reply, notices, omission) => {
      const draft = replyDraft(reply.blocks, detailOf(reply, notices))
      return branch.append({ ...draft, content: { ...draft.content, ...omission } }).id
    })
  } catch (error) {
    if (!(error instanceof ModelError && error.remedy === 'compact' && canCompact(head))) throw error
    await compact(models, branch, signal)
  }
}

function detailOf({ blocks, usage }: ModelReply, notices: Notice[]): StepDetail {
  const searches = blocks.filter(({ type }) => type === 'web_search_tool_result').length
  // After a search the usage counts the context several times over.
  const contextTokens = usage.searches ? 0 : promptTokens(usage) && promptTokens(usage) + usage.output
  return {
    ...(searches > 0 && { badge: searches === 1 ? '1 search' : `${searches} searches` }),
    ...(contextTokens > 0 && { contextTokens }),
    ...(notices.length > 0 && { notices }),
  }
}

/** How many blocks of a fork's context its siblings do not have. Undefined where it shares none. */
function ownBlocksOf(forkDepth: number, parts: ContextPart[]): number | undefined {
  // Siblings that skip a call answer it in the same words.
  const firstOwn = parts.findIndex(({ step }) => step.record.depth > forkDepth && !step.record.detail.notRun)
  if (firstOwn === 0) return undefined
  return firstOwn < 0 ? 0 : parts.slice(firstOwn).reduce((sum, { blocks }) => sum + blocks.length, 0)
}

import type { BranchId, BranchRecord, Result } from '@anabranch/core'
import { demoProvider, ModelError, type ModelRequest, promptTokens } from '@anabranch/models'
import { environmentOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { endedBy } from '../loop/conclude.ts'
import { appendReply } from '../record/append.ts'
import { type ContextPart, contextAt, messagesOf } from '../record/context.ts'
import type { Job } from './attempt.ts'
import { BudgetError } from './budgets.ts'
import { canCompact, compact } from './compaction.ts'
import { exchange, routeOf } from './exchange.ts'
import { compactsAt, tokensAt } from './fullness.ts'

/** Records the model's next reply, or a summary that makes room for it, or returns the result that ends the branch. */
export async function takeTurn(
  engine: Engine,
  id: BranchId,
  signal: AbortSignal,
): Promise<Result | undefined> {
  const branch = engine.store.branches.get(id)
  const parts = contextAt(engine, branch.head)
  const request = { settings: engine.history.settings(branch.settings), messages: messagesOf(parts) }
  try {
    if (request.settings.provider === 'demo') await playDemo(engine, branch, request, signal)
    else if (
      (await reply(engine, { branch, request, signal, ownBlocks: ownBlocksOf(engine, branch, parts) })) ===
      'full'
    )
      await compact(engine, branch, { signal })
    return undefined
  } catch (error) {
    if (error instanceof BudgetError) return endedBy('blocked', error)
    throw error
  }
}

async function reply(engine: Engine, turn: Pick<Job, 'branch' | 'request' | 'signal' | 'ownBlocks'>) {
  const { branch, request } = turn
  const route = routeOf(engine, environmentOf(engine, branch), request)
  const tokens = tokensAt(engine, branch.head, request)
  const compactable = canCompact(engine, branch.head)
  if (compactable && tokens >= (compactsAt(route.facts) ?? Infinity)) return 'full'

  try {
    await exchange(engine, { ...turn, ...route, tokens, shows: 'reply' }, ({ blocks, usage }, notices) => {
      const searches = blocks.filter(({ type }) => type === 'web_search_tool_result').length
      // After a search the usage counts the context several times over.
      const contextTokens = usage.searches ? 0 : promptTokens(usage) && promptTokens(usage) + usage.output
      const detail = {
        ...(searches > 0 && { badge: searches === 1 ? '1 search' : `${searches} searches` }),
        ...(contextTokens > 0 && { contextTokens }),
        ...(notices.length > 0 && { notices }),
      }
      return appendReply(engine, branch.id, blocks, detail).id
    })
    return 'recorded'
  } catch (error) {
    if (compactable && error instanceof ModelError && error.remedy === 'compact') return 'full'
    throw error
  }
}

/** How many blocks of a fork's context its siblings do not have. Undefined where it shares none. */
function ownBlocksOf(engine: Engine, { forkedFrom }: BranchRecord, parts: ContextPart[]): number | undefined {
  if (!forkedFrom) return undefined
  const forkDepth = engine.history.at(forkedFrom).record.depth
  // Siblings that skip a call answer it in the same words.
  const firstOwn = parts.findIndex(({ step }) => step.record.depth > forkDepth && !step.record.detail.notRun)
  if (firstOwn === 0) return undefined
  return firstOwn < 0 ? 0 : parts.slice(firstOwn).reduce((sum, { blocks }) => sum + blocks.length, 0)
}

/** A script has no usage and no price, so nothing is billed. */
async function playDemo(engine: Engine, branch: BranchRecord, request: ModelRequest, signal: AbortSignal) {
  engine.live.begin(branch, 'writing')
  const { blocks } = await demoProvider.stream(request, {
    signal,
    onDelta: (_kind, text) => engine.live.append(branch, text),
  })
  appendReply(engine, branch.id, blocks)
}

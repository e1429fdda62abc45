import type { Notice, StepId, Usage } from '@anabranch/core'
import { type BranchHandle, BudgetError, type NamedBudget } from '@anabranch/graph'
import {
  type CacheTtl,
  costOf,
  type Forecast,
  type Gateway,
  type ModelError,
  type ModelFacts,
  type ModelReply,
  type ModelRequest,
  type Need,
  NO_USAGE,
  promptTokens,
  type Reservation,
  spendOf,
  type WaitReason,
} from '@anabranch/models'
import type { ModelRegistry } from './registry.ts'

/** One request to a model, billed to a branch. */
export interface Job {
  readonly branch: BranchHandle
  readonly models: ModelRegistry
  readonly gateway: Gateway
  readonly facts: ModelFacts
  readonly request: ModelRequest
  /** The size of the request, as far as it is known. */
  readonly tokens: number
  readonly ownBlocks?: number
  /** The caller will summarize a context that is too large. */
  readonly canCompact?: boolean
  readonly signal: AbortSignal
  /** What the branch shows meanwhile: the reply, that it is compacting, or nothing. */
  readonly shows: 'reply' | 'compacting' | 'nothing'
}

export interface Attempt {
  readonly reply: ModelReply
  readonly notices: Notice[]
  /** Set where a budget left less room for the reply than was asked for. */
  readonly limitedBy: NamedBudget | undefined
  /** Records the spend. Call it once, before awaiting anything, in the transaction that records the step. */
  bill(step: StepId | null): void
}

const WAIT_REASONS: Record<WaitReason, string> = {
  leader: 'Waiting for a sibling to fill the cache',
  slot: 'Waiting for a free request slot',
  'back-off': 'Waiting for the rate limit',
}

/** Sends one request within the budgets. One that fails after it was sent is billed here. */
export async function attempt(
  job: Job,
  plan: { maxTokens: number; isRetry: boolean; backOffMs(error: ModelError): number },
): Promise<Attempt> {
  const { branch, facts, signal } = job
  const { reservations } = job.models
  const ttl = branch.run().options.cacheTtl
  const show = display(job)
  let budgets: NamedBudget[] = []
  let sent: { reservation: Reservation; forecast: Forecast } | undefined
  let usage = NO_USAGE

  function reserve(forecast: Forecast) {
    budgets = branch.budgets()
    const outcome = reservations.reserve(budgets, needOf(job, forecast, plan.maxTokens, ttl), signal)
    if ('budget' in outcome) throw new BudgetError(outcome)
    if ('wait' in outcome) show.waiting('Waiting for other requests under its budget to finish')
    else {
      sent = { reservation: outcome, forecast }
      show.sent()
    }
    return outcome
  }

  function bill(step: StepId | null, answered: boolean) {
    // A server that reports no usage has not said that it was free.
    const unknown = answered && promptTokens(usage) + usage.output === 0
    const spend = unknown ? { usage, costUsd: null, savedUsd: null } : spendOf(facts, usage, ttl)
    const { model } = job.request.settings
    branch.spend({ ...spend, step, model })
  }

  try {
    const reply = await job.gateway.send(job.request, {
      signal,
      ttl,
      minCacheTokens: facts.minCacheTokens,
      ownBlocks: job.ownBlocks,
      api: facts.api,
      cacheKey: branch.record().run,
      reserve,
      backOffMs: plan.backOffMs,
      // The reason for a retry says more than the reason for the wait.
      onWait: plan.isRetry ? undefined : (why) => show.waiting(WAIT_REASONS[why]),
      onDelta: show.delta,
      onUsage(reported) {
        usage = reported
      },
    })
    const limited = sent !== undefined && sent.reservation.maxTokens < plan.maxTokens
    return {
      reply,
      notices: missNotices(sent?.forecast, usage),
      limitedBy: limited ? tightest(budgets) : undefined,
      bill: (step) => bill(step, true),
    }
  } catch (error) {
    if (sent) bill(null, false)
    throw error
  } finally {
    // Requests that wait for this budget resume only after the caller has billed this one.
    if (sent) sent.reservation.release()
    else reservations.pass(budgets.map(({ id }) => id))
  }
}

function needOf(
  { facts, tokens: recorded }: Job,
  forecast: Forecast,
  maxTokens: number,
  ttl: CacheTtl,
): Need {
  const tokens = Math.max(recorded, forecast.tokens)
  const cacheRead = forecast.hit?.confirmed ? Math.min(forecast.hit.tokens, tokens) : 0
  const input = { ...NO_USAGE, cacheRead, cacheWrite: tokens - cacheRead }
  const inputUsd = costOf(facts, input, ttl) ?? 0
  const withOutputUsd = costOf(facts, { ...input, output: maxTokens }, ttl) ?? 0
  return { inputUsd, usdPerOutputToken: (withOutputUsd - inputUsd) / maxTokens, maxTokens }
}

function tightest(budgets: NamedBudget[]): NamedBudget | undefined {
  const left = ({ budgetUsd, spentUsd }: NamedBudget) => (budgetUsd ?? Number.MAX_VALUE) - spentUsd
  return budgets.toSorted((a, b) => left(a) - left(b))[0]
}

/** An entry's size is partly estimated, so only a clear shortfall counts as a miss. */
function missNotices(forecast: Forecast | undefined, usage: Usage): Notice[] {
  const hit = forecast?.hit
  if (!hit?.confirmed || usage.cacheRead >= hit.tokens / 2) return []
  const [expected, read] = [hit.tokens, usage.cacheRead].map((count) => count.toLocaleString('en-US'))
  const message = `About ${expected} tokens should have come from the cache, and ${read} did. The server dropped the entry early.`
  return [{ code: 'cache-miss', message }]
}

function display({ branch, shows }: Job) {
  let current: 'text' | 'thinking' = 'thinking'
  return {
    waiting(why: string) {
      if (shows !== 'nothing') branch.show('queued', why)
    },
    sent() {
      if (shows !== 'nothing') branch.show(shows === 'reply' ? 'thinking' : 'compacting')
    },
    delta(kind: 'text' | 'thinking', text: string) {
      if (shows === 'reply' && kind !== current) branch.show(kind === 'text' ? 'writing' : 'thinking')
      current = kind
      if (shows !== 'nothing') branch.stream(text)
    },
  }
}

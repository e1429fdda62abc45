import { setTimeout as sleep } from 'node:timers/promises'
import { type Block, counted, formatDuration, type Notice, type StepId } from '@anabranch/core'
import { type BranchHandle, BudgetError } from '@anabranch/graph'
import {
  brokenReply,
  ModelError,
  type ModelReply,
  type ModelRequest,
  promptTokens,
  replayable,
  roomForReply,
} from '@anabranch/models'
import type { Omission } from '../context/omission.ts'
import { connectionFor } from './access.ts'
import { type Attempt, attempt, type Job } from './attempt.ts'
import { compactsAt } from './context-size.ts'
import { TrimmedRequest } from './refused-history.ts'
import type { ModelRegistry } from './registry.ts'

/** Budgets reserve the whole limit, so it starts modest and grows only for a reply that needs it. */
const FIRST_MAX_TOKENS = 16_000
const UNKNOWN_MAX_OUTPUT = 64_000
const RETRIES = { retry: 4, 'back-off': 6, compact: 0, none: 0 }
const LONGEST_WAIT_MS = 10 * 60_000
const MAX_PAUSES = 10

/** The server that a branch's request goes to, and what is known of its model. */
export function routeOf(
  models: ModelRegistry,
  branch: BranchHandle,
  { settings }: Pick<ModelRequest, 'settings'>,
) {
  const connection = connectionFor(models, branch.environment(), settings)
  return {
    branch,
    models,
    gateway: models.gateway(connection),
    facts: models.facts(connection, settings.model),
  }
}

/**
 * Gets one whole reply, through retries and every stop reason. `keep` records it, and shares a transaction with
 * its spend. Nothing of a reply that was cut off, refused or broken ever reaches `keep`.
 */
export async function exchange(
  job: Job,
  keep: (reply: ModelReply, notices: Notice[], omission: Omission) => StepId | null,
): Promise<ModelReply> {
  const history = new TrimmedRequest(job.request, job.facts.seesImages)
  const faults: ModelError[] = []
  const paused: Block[][] = []
  let maxTokens = Math.min(FIRST_MAX_TOKENS, outputCeiling(job))
  // A longer Retry-After fails this branch, and must not silently delay later requests.
  const backOffMs = ({ retryAfterMs = job.models.retryBaseMs * 2 ** faults.length }: ModelError) =>
    retryAfterMs > LONGEST_WAIT_MS ? 0 : retryAfterMs

  for (;;) {
    try {
      const plan = { maxTokens, isRetry: faults.length > 0, backOffMs }
      const outcome = await attempt(continued({ ...job, request: history.request }, paused.flat()), plan)
      const { stopReason, blocks } = outcome.reply
      if (stopReason === 'end_turn' || stopReason === 'stop_sequence' || stopReason === 'tool_use') {
        const reply = { ...outcome.reply, blocks: replayable([...paused.flat(), ...blocks], job.request) }
        const notices = [...history.notices, ...outcome.notices, ...retryNotices(faults)]
        job.branch.transaction(() => outcome.bill(keep(reply, notices, history.omission)))
        return reply
      }
      outcome.bill(null)
      const ceiling = outputCeiling(job)
      if (stopReason === 'pause_turn' && paused.length < MAX_PAUSES)
        paused.push(replayable(blocks, job.request))
      else if (stopReason === 'max_tokens' && !outcome.limitedBy && maxTokens < ceiling) {
        maxTokens = Math.min(maxTokens * 4, ceiling)
      } else throw stopError(outcome, job)
    } catch (error) {
      if (!(error instanceof ModelError)) throw error
      if (!(error.remedy === 'compact' && job.canCompact) && history.trim(error)) continue
      if (!worthRetrying(error, faults.length)) throw error
      const waitMs = backOffMs(error)
      faults.push(error)
      const title = `${error.message} Try ${faults.length + 1} in ${formatDuration(waitMs)}.`
      if (job.shows !== 'nothing') job.branch.show('retrying', title)
      // The jitter keeps branches that failed together from coming back together.
      await sleep(waitMs * (1 + Math.random() / 5), undefined, { signal: job.signal })
    }
  }
}

const worthRetrying = ({ remedy, retryAfterMs = 0 }: ModelError, retries: number) =>
  retries < RETRIES[remedy] && retryAfterMs <= LONGEST_WAIT_MS

/** The facts are read again, since an attempt may have shown the server's limits. */
function outputCeiling({ models, gateway, request, tokens }: Job) {
  const facts = models.facts(gateway.connection, request.settings.model)
  return Math.min(facts.maxOutput ?? UNKNOWN_MAX_OUTPUT, roomForReply(facts.contextWindow, tokens))
}

function continued(job: Job, content: Block[]): Job {
  if (content.length === 0) return job
  const messages = [...job.request.messages, { role: 'assistant' as const, content }]
  return { ...job, ownBlocks: undefined, request: { ...job.request, messages } }
}

function stopError({ reply, limitedBy }: Attempt, { facts }: Job): Error {
  const { stopReason, stopDetail, usage } = reply
  const cutOff = stopReason === 'max_tokens'
  const nearlyFull = promptTokens(usage) + usage.output >= (compactsAt(facts) ?? Infinity)
  if (cutOff && limitedBy) return new BudgetError({ budget: limitedBy, of: 'dollars' })
  if (stopReason === 'model_context_window_exceeded' || (cutOff && nearlyFull)) {
    return new ModelError('context-full', "The reply did not fit in the model's context window.", {
      hint: 'Ask for the work in smaller pieces, or choose a model with a larger window.',
      remedy: 'compact',
    })
  }
  if (cutOff) {
    const message = `The reply was cut off after ${counted(usage.output, 'token')}, so none of it was used.`
    return new ModelError('reply-too-long', message, {
      hint: 'Ask for the work in smaller pieces, or raise the limit on replies, under Settings or on the server.',
      remedy: 'none',
    })
  }
  if (stopReason === 'refusal') {
    return new ModelError(
      'model-refused',
      `The model declined to answer${stopDetail ? `: ${stopDetail}` : '.'}`,
      {
        hint: 'Fork from an earlier step with other words, or with another model.',
        remedy: 'none',
      },
    )
  }
  if (['schema_enforcement_failed', 'server_timeout', 'error'].includes(stopReason)) {
    return brokenReply(`The server gave up on the reply (${stopReason}).`)
  }
  return new ModelError(
    'unexpected-stop',
    `The reply stopped for a reason that leaves it unusable: ${stopReason}.`,
    {
      hint: 'Resume the branch to try again.',
      remedy: 'none',
    },
  )
}

function retryNotices(faults: ModelError[]): Notice[] {
  const last = faults.at(-1)
  if (!last) return []
  return [{ code: 'retried', message: `This took ${faults.length + 1} tries. ${last.message}` }]
}

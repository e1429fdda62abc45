import type {
  ContextInfo,
  Environment,
  EstimateInput,
  ForkEstimate,
  Frozen,
  Settings,
  StepRecord,
} from '@anabranch/core'
import { type CacheTtl, factsOf, fanOutCost, outline } from '@anabranch/models'
import { type Conversations, requestAt } from '../context/context.ts'
import { chooseModel, findConnection, isProtocol, serves } from './access.ts'
import { compactsAt, tokensAt } from './context-size.ts'
import type { ModelRegistry } from './registry.ts'

/** A short instruction. The estimate is made before anything is typed. */
const INSTRUCTION_TOKENS = 50

/** A step, as one caller would fork it. */
export interface EstimateSubject extends Conversations {
  readonly step: StepRecord
  readonly environment: Environment
  readonly cacheTtl: CacheTtl
}

async function survey(models: ModelRegistry, subject: EstimateSubject, settings: Frozen<Settings>) {
  const { step, environment, history } = subject
  const request = { ...requestAt(subject, step.id), settings }
  const found = isProtocol(settings.provider) ? findConnection(models, environment, settings.provider) : null
  const connection = found && serves(found, settings.model) ? found : null
  if (connection) await models.probe(connection)
  const facts = found ? models.facts(connection, settings.model) : factsOf(settings.model)
  const tokens = tokensAt(history.at(step.id), request)
  const hit = connection && models.gateway(connection).forecast(request).hit
  const at = hit?.point.at
  const context: ContextInfo = {
    tokens,
    window: facts.contextWindow,
    compactsAt: compactsAt(facts),
    cached: hit && {
      tokens: hit.point.key === outline(request).key ? tokens : Math.min(hit.tokens, tokens),
      through: at ? { message: at.message, block: at.block } : null,
      expiresAt: hit.expiresAt,
    },
  }
  return { context, facts }
}

/** How full the context is after a step, and which part of it a fork would read from cache. */
export async function describeContext(models: ModelRegistry, subject: EstimateSubject): Promise<ContextInfo> {
  return (await survey(models, subject, subject.history.settings(subject.step.settings))).context
}

export async function estimateForks(
  models: ModelRegistry,
  subject: EstimateSubject,
  input: EstimateInput,
): Promise<ForkEstimate> {
  const inherited = subject.history.settings(subject.step.settings)
  const model = chooseModel(models, subject.environment, input, inherited)
  const otherModel = model.provider !== inherited.provider || model.model !== inherited.model
  const cause = otherModel ? 'model' : model.effort !== inherited.effort ? 'effort' : null

  const before = await survey(models, subject, inherited)
  const { context, facts } = cause
    ? await survey(models, subject, { ...inherited, effort: undefined, ...model })
    : before
  const cached = context.cached?.tokens ?? 0
  const fanOut = { forks: input.count, shared: context.tokens, cached, own: INSTRUCTION_TOKENS }
  const cost = fanOutCost(facts, fanOut, subject.cacheTtl)
  return {
    model,
    context,
    costUsd: cost?.leaderFirst ?? null,
    uncachedUsd: cost?.uncached ?? null,
    loses: cause && { cause, tokens: Math.max(0, (before.context.cached?.tokens ?? 0) - cached) },
  }
}

import type {
  ContextInfo,
  Environment,
  EstimateInput,
  ForkEstimate,
  Frozen,
  Settings,
  StepId,
} from '@anabranch/core'
import { factsOf, fanOutCost, outline } from '@anabranch/models'
import { environmentOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { requestAt } from '../record/context.ts'
import { resolvePoint, runOf } from '../record/resolve.ts'
import { chooseModel, findConnection, serves } from './access.ts'
import { compactsAt, tokensAt } from './fullness.ts'

/** A short instruction. The estimate is made before anything is typed. */
const INSTRUCTION_TOKENS = 50

async function survey(engine: Engine, environment: Environment, step: StepId, settings: Frozen<Settings>) {
  const request = { ...requestAt(engine, step), settings }
  const found = settings.provider === 'demo' ? null : findConnection(engine, environment, settings.provider)
  const connection = found && serves(found, settings.model) ? found : null
  if (connection) await engine.models.probe(connection)
  const facts = found ? engine.models.facts(connection, settings.model) : factsOf(settings.model)
  const tokens = tokensAt(engine, step, request)
  const hit = connection && engine.models.gateway(connection).forecast(request).hit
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
export async function describeContext(engine: Engine, given: string): Promise<ContextInfo> {
  const { step, branch } = resolvePoint(engine, given)
  const settings = engine.history.settings(step.settings)
  return (await survey(engine, environmentOf(engine, branch), step.id, settings)).context
}

export async function estimateForks(
  engine: Engine,
  given: string,
  input: EstimateInput,
): Promise<ForkEstimate> {
  const { step, branch } = resolvePoint(engine, given)
  const environment = input.environment ?? environmentOf(engine, branch)
  const inherited = engine.history.settings(step.settings)
  const model = chooseModel(engine, environment, input, inherited)
  const otherModel = model.provider !== inherited.provider || model.model !== inherited.model
  const cause = otherModel ? 'model' : model.effort !== inherited.effort ? 'effort' : null

  const before = await survey(engine, environment, step.id, inherited)
  const { context, facts } = cause
    ? await survey(engine, environment, step.id, { ...inherited, effort: undefined, ...model })
    : before
  const cached = context.cached?.tokens ?? 0
  const fanOut = { forks: input.count, shared: context.tokens, cached, own: INSTRUCTION_TOKENS }
  const cost = fanOutCost(facts, fanOut, runOf(engine, step.run).options.cacheTtl)
  return {
    model,
    context,
    costUsd: cost?.leaderFirst ?? null,
    uncachedUsd: cost?.uncached ?? null,
    loses: cause && { cause, tokens: Math.max(0, (before.context.cached?.tokens ?? 0) - cached) },
  }
}

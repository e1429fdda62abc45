import { AnabranchError, type BranchOptions } from '@anabranch/core'
import type { ConnectOptions, ForkOptions } from './api.ts'
import { copyJson } from './params.ts'
import { type OutputSchema, outputSchemaOf } from './schema.ts'

/** Those that each task of an onboarding may have. */
export const TASK_OPTIONS = ['label', 'fork', 'schema', 'artifacts', 'check']
const ACCESS_OPTIONS = [
  'setup',
  'allowHosts',
  'allowRegistries',
  'env',
  'hide',
  'image',
  'workers',
  'sendIgnored',
]
const FORK_OPTIONS = [
  ...TASK_OPTIONS,
  'params',
  'repeat',
  'checkRetries',
  'plan',
  'agent',
  'model',
  'budget',
  'signal',
  'from',
  ...ACCESS_OPTIONS,
]

/** A script has no compiler to tell it that an option would be ignored. */
export function checkOptions(given: object, known: readonly string[]) {
  const unknown = Object.keys(given).find((name) => !known.includes(name))
  if (unknown === undefined) return
  throw new AnabranchError('unknown-option', `There is no option "${unknown}" here.`, {
    hint: `The options are ${known.join(', ')}.`,
  })
}

/** A call's arguments, checked and copied before it returns, so that later changes to them reach no branch. */
export interface CheckedTask {
  prompt: string
  label?: string
  params?: Record<string, unknown>
  agent?: ForkOptions['agent']
  model?: string
  from?: string
  options: BranchOptions
  schema?: OutputSchema
  wantsHandle: boolean
  signal?: AbortSignal
}

export function checkTask(
  prompt: unknown,
  given: ForkOptions,
  defaults: ConnectOptions,
  inherited?: AbortSignal,
): CheckedTask {
  if (typeof prompt !== 'string') {
    throw new AnabranchError('invalid-prompt', 'The prompt is not a string.', {
      hint: 'Give the prompt first, then the options.',
    })
  }
  checkOptions(given, FORK_OPTIONS)
  const {
    label,
    model,
    from,
    check = defaults.check,
    repeat = defaults.repeat,
    checkRetries = defaults.checkRetries,
    plan = defaults.plan,
    artifacts = defaults.artifacts,
  } = given
  const { setup, allowHosts, allowRegistries, env, hide, image, workers, sendIgnored } = given
  const schema = given.schema === undefined ? undefined : outputSchemaOf(given.schema)
  const signals = [inherited, given.signal].filter((signal) => signal !== undefined)
  return {
    prompt,
    label,
    agent: given.agent,
    model,
    from,
    params:
      given.params === undefined ? undefined : (copyJson(given.params, 'params') as Record<string, unknown>),
    options: {
      ...structuredClone({ setup, allowHosts, allowRegistries, env, hide, image, workers, sendIgnored }),
      check,
      repeat,
      checkRetries,
      plan,
      artifacts: artifacts?.slice(),
      schema: schema?.json,
      budgetUsd: given.budget,
    },
    schema,
    wantsHandle: given.fork === true,
    signal: signals.length > 0 ? AbortSignal.any(signals) : undefined,
  }
}

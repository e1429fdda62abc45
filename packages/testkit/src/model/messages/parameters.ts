import type { ModelRules } from '../protocol/catalog.ts'
import { demand, demandFields, demandObjects } from '../protocol/failure.ts'
import type { RequestBody, WireTool } from '../protocol/wire.ts'

// Sampling parameters are not among them: the API refuses those on every model.
const PARAMETERS = `model messages max_tokens system tools tool_choice thinking output_config stream metadata
  stop_sequences cache_control diagnostics container inference_geo service_tier speed context_management`.split(
  /\s+/,
)

const TOOL_FIELDS = `name description input_schema type strict cache_control allowed_callers defer_loading
  eager_input_streaming input_examples`.split(/\s+/)

export const SAFE_NAME = /^[a-zA-Z0-9_-]+$/

const forcesTool = ({ tool_choice }: RequestBody) =>
  tool_choice?.type === 'any' || tool_choice?.type === 'tool'

export function checkParameters(body: RequestBody, rules: ModelRules): void {
  demandFields(body, '', PARAMETERS)
  checkTools(body.tools ?? [])
  checkThinkingOptions(body, rules)
  const effort = body.output_config?.effort
  demand(!effort || rules.efforts.includes(effort), 'output_config.effort', `${rules.id} has no "${effort}"`)
  if (!forcesTool(body)) return
  const canForce = !rules.bindsThinking && body.thinking?.type !== 'enabled'
  demand(canForce, 'tool_choice', 'a tool cannot be forced on this model or with this thinking')
  const name = body.tool_choice?.name
  const exists = body.tools?.some((tool) => name === undefined || tool.name === name)
  demand(exists, 'tool_choice', 'there is no such tool')
}

export function checkMaxTokens(body: RequestBody, rules: ModelRules): void {
  const limit = body.max_tokens
  demand(
    limit !== undefined && Number.isInteger(limit) && limit >= 0,
    'max_tokens',
    'a whole number is required',
  )
  demand(limit <= rules.maxOutput, 'max_tokens', `${limit} > ${rules.maxOutput}, the most for ${rules.id}`)
  if (body.thinking?.type === 'enabled') {
    demand(limit > (body.thinking.budget_tokens ?? 0), 'max_tokens', 'must be above thinking.budget_tokens')
  }
  const needsOutput = body.stream || body.output_config?.format || forcesTool(body)
  demand(limit > 0 || !needsOutput, 'max_tokens', '0 rules out streaming, an output format and forced tools')
}

function checkThinkingOptions({ thinking }: RequestBody, rules: ModelRules): void {
  if (!thinking) return
  const { type, budget_tokens: budget } = thinking
  demand(rules.thinkingTypes.includes(type), 'thinking.type', `"${type}" is not supported by ${rules.id}`)
  const fits = type === 'enabled' ? (budget ?? 0) >= 1024 : budget === undefined
  demand(fits, 'thinking.budget_tokens', 'goes with "enabled" only, and must be at least 1024')
}

export function checkTools(tools: readonly WireTool[]): void {
  demandObjects(tools, 'tools')
  tools.forEach((tool, index) => {
    const path = `tools.${index}`
    const named = typeof tool.name === 'string' && SAFE_NAME.test(tool.name) && tool.name.length <= 64
    demand(named, `${path}.name`, `must match ${SAFE_NAME.source}, in at most 64 characters`)
    demand(tools.findIndex(({ name }) => name === tool.name) === index, 'tools', 'Tool names must be unique')
    if (tool.type && tool.type !== 'custom') return
    demandFields(tool, path, TOOL_FIELDS)
    const schema = tool.input_schema
    demand(schema?.type === 'object', `${path}.input_schema.type`, "Input should be 'object'")
    const closed = !tool.strict || schema.additionalProperties === false
    demand(closed, `${path}.input_schema`, 'a strict tool needs additionalProperties: false')
  })
}

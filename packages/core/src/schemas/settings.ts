import * as z from 'zod'

export const effortSchema = z.enum(['low', 'medium', 'high', 'xhigh', 'max'])

export const externalAgentSchema = z.enum(['claude-code', 'codex'])

export const agentNameSchema = z.enum(['builtin', ...externalAgentSchema.options])

/** `provider` is the protocol. The server's address and key belong to the environment, not the record. */
export const modelChoiceSchema = z.object({
  provider: z.enum(['anthropic', 'openai', 'demo']),
  model: z.string(),
  effort: effortSchema.optional(),
})

const toolDefinitionSchema = z.object({
  name: z.string(),
  description: z.string(),
  input_schema: z.record(z.string(), z.unknown()),
})

/** A file of the project's set-up for agents. Its path is absolute where it lies outside the project. */
export const setupFileSchema = z.object({
  path: z.string(),
  kind: z.enum(['instructions', 'rule', 'skill', 'command']),
  /** Of a skill or a command. */
  name: z.string().optional(),
  /** The model may not load this skill by itself. */
  userOnly: z.boolean().optional(),
  /** A rule is loaded when the agent works on a file that matches. */
  globs: z.array(z.string()).optional(),
})

/** All of a request but its messages, in full, so that a run keeps its own across upgrades. */
export const settingsSchema = modelChoiceSchema.extend({
  /** Left out, it is the built-in agent. */
  agent: externalAgentSchema.optional(),
  system: z.string(),
  tools: z.array(toolDefinitionSchema),
  /** What was found in the project as the run began. It is not sent. */
  setup: z.array(setupFileSchema).optional(),
  /** Tools that the provider runs itself, as the Messages API declares them. */
  serverTools: z
    .array(z.object({ type: z.string(), name: z.string(), max_uses: z.number().optional() }))
    .optional(),
})

const rateSchema = z.number().nonnegative()

/** Dollars per million tokens. A cache price that is left out is the input price. */
export const priceSchema = z.strictObject({
  input: rateSchema,
  output: rateSchema,
  cacheRead: rateSchema.optional(),
  cacheWrite: rateSchema.optional(),
  cacheWrite1h: rateSchema.optional(),
})

/** What a user says about a model, in place of what is built in or what its server says. */
export const modelOverrideSchema = z.strictObject({
  price: priceSchema.optional(),
  contextWindow: z.int().min(1000).optional(),
  /** The most tokens to ask for in one reply. */
  maxOutput: z.int().min(256).optional(),
  /** Which of OpenAI's APIs to use. Left out, it follows from the model's name and the server's answers. */
  api: z.enum(['chat', 'responses']).optional(),
})

export type ExternalAgent = z.infer<typeof externalAgentSchema>
export type AgentName = z.infer<typeof agentNameSchema>
export type Price = z.infer<typeof priceSchema>
export type ModelOverride = z.infer<typeof modelOverrideSchema>
export type Effort = z.infer<typeof effortSchema>
export type ModelChoice = z.infer<typeof modelChoiceSchema>
export type ToolDefinition = z.infer<typeof toolDefinitionSchema>
export type SetupFile = z.infer<typeof setupFileSchema>
export type Settings = z.infer<typeof settingsSchema>

import * as z from 'zod'

export const effortSchema = z.enum(['low', 'medium', 'high', 'xhigh', 'max'])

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

/** All of a request but its messages, in full, so that a run keeps its own across upgrades. */
export const settingsSchema = modelChoiceSchema.extend({
  system: z.string(),
  tools: z.array(toolDefinitionSchema),
})

export type Effort = z.infer<typeof effortSchema>
export type ModelChoice = z.infer<typeof modelChoiceSchema>
export type ToolDefinition = z.infer<typeof toolDefinitionSchema>
export type Settings = z.infer<typeof settingsSchema>

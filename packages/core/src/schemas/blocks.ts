import * as z from 'zod'
import { hashSchema } from './ids.ts'

// Blocks have the Messages API's shape. A reply's are stored as they came, unknown fields included.

const pageSchema = z.object({ type: z.string(), url: z.string().optional(), title: z.string().nullish() })

const textBlockSchema = z.object({
  type: z.literal('text'),
  text: z.string(),
  citations: z.array(pageSchema).nullish(),
})

export const imageTypeSchema = z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp'])

/** The record holds an image as an object of its own, so that it is stored once; a request holds base64. */
const imageBlockSchema = z.object({
  type: z.literal('image'),
  source: z.discriminatedUnion('type', [
    z.object({ type: z.literal('stored'), media_type: imageTypeSchema, hash: hashSchema }),
    z.object({ type: z.literal('base64'), media_type: imageTypeSchema, data: z.string() }),
  ]),
})

const toolUseBlockSchema = z.object({
  type: z.literal('tool_use'),
  id: z.string(),
  name: z.string(),
  input: z.record(z.string(), z.unknown()),
})

const promptBlockSchema = z.discriminatedUnion('type', [textBlockSchema, imageBlockSchema])

const toolResultBlockSchema = z.object({
  type: z.literal('tool_result'),
  tool_use_id: z.string(),
  content: z.array(promptBlockSchema),
  is_error: z.boolean().optional(),
})

/** What an OpenAI-compatible server needs back with a reply's thinking. Only the model that wrote it is sent it. */
const thinkingReplaySchema = z.object({
  model: z.string(),
  /** The field of a chat message that the text came in. */
  field: z.enum(['reasoning_content', 'reasoning', 'content']).optional(),
  /** OpenRouter's `reasoning_details`. */
  details: z.array(z.record(z.string(), z.unknown())).optional(),
  /** Gemini's `extra_content`, of the message and of each call. */
  extra: z.unknown().optional(),
  callExtras: z.array(z.unknown()).optional(),
  /** The Responses API's reasoning item. */
  item: z.object({ encrypted_content: z.string() }).optional(),
})

export const blockSchema = z.discriminatedUnion('type', [
  textBlockSchema,
  imageBlockSchema,
  toolUseBlockSchema,
  toolResultBlockSchema,
  z.object({
    type: z.literal('thinking'),
    thinking: z.string(),
    signature: z.string(),
    replay: thinkingReplaySchema.optional(),
  }),
  z.object({ type: z.literal('redacted_thinking'), data: z.string() }),
  z.object({ type: z.literal('server_tool_use'), id: z.string(), name: z.string(), input: z.unknown() }),
  z.object({
    type: z.literal('web_search_tool_result'),
    tool_use_id: z.string(),
    content: z.union([z.array(pageSchema), z.object({ error_code: z.string() })]),
  }),
])

export const messageSchema = z.object({ role: z.enum(['user', 'assistant']), content: z.array(blockSchema) })

export type WebPage = z.infer<typeof pageSchema>
export type TextBlock = z.infer<typeof textBlockSchema>
export type ImageType = z.infer<typeof imageTypeSchema>
export type ImageBlock = z.infer<typeof imageBlockSchema>
export type ToolUseBlock = z.infer<typeof toolUseBlockSchema>
export type ToolResultBlock = z.infer<typeof toolResultBlockSchema>
export type ThinkingReplay = z.infer<typeof thinkingReplaySchema>
export type PromptBlock = z.infer<typeof promptBlockSchema>
export type Block = z.infer<typeof blockSchema>
export type Message = z.infer<typeof messageSchema>

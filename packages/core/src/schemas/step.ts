import * as z from 'zod'
import { blockSchema } from './blocks.ts'
import { branchIdSchema, hashSchema, stepIdSchema } from './ids.ts'
import { changeCountsSchema, checkOutcomeSchema, noticeSchema, spendSchema } from './outcomes.ts'

export const stepKindSchema = z.enum(['prompt', 'reply', 'tool', 'merge', 'edit', 'summary'])

/** Who wrote a prompt or started a branch. */
export const originSchema = z.enum(['person', 'script', 'agent', 'engine', 'import'])

/** What a step adds to the conversation: a reply is an assistant turn, and the rest go in user turns. */
export const stepContentSchema = z.object({
  blocks: z.array(blockSchema),
  /** What Anabranch tells the agent ahead of the blocks, by topic: the date, the check and so on. */
  briefing: z.record(z.string(), z.string()).optional(),
  /** From this step on, requests leave out the thinking of earlier steps. */
  dropsThinking: z.literal(true).optional(),
  /** From this step on, requests to this step's model leave out the earlier images with these SHA-256 digests. */
  dropsImages: z.array(z.string()).optional(),
  /** On a reply: words that its request added to the user turn before it. */
  preface: z.string().optional(),
  /** On the last reply of an agent that has no `finish` tool: the structured output that it gave in words. */
  output: z.unknown().optional(),
})

export const todoSchema = z.object({
  content: z.string().min(1).max(500),
  status: z.enum(['pending', 'in_progress', 'completed']),
})

/** What a tool call did, whichever agent's tool it was. */
const workSchema = z.object({
  kind: z.enum(['read', 'search', 'write', 'edit', 'command']),
  /** The command, or the search. */
  subject: z.string().optional(),
  paths: z.array(z.string()).optional(),
  /** What the call asked for. Where files were recorded, `changes` has what it did. */
  lines: z.object({ added: z.number(), removed: z.number() }).optional(),
  /** The totals in a command's output. */
  tests: z.object({ passed: z.number(), failed: z.number() }).optional(),
})

/** Small facts for drawing a step without opening its content. The model never sees them. */
export const stepDetailSchema = z.object({
  origin: originSchema.optional(),
  tool: z.string().optional(),
  work: workSchema.optional(),
  /** More of the text that the step's name was cut from. */
  title: z.string().optional(),
  /** A few characters of outcome, such as "9 hits" or "exit 1". */
  badge: z.string().optional(),
  failed: z.literal(true).optional(),
  notRun: z.literal(true).optional(),
  /** It called an MCP server, whose effects no fork undoes. */
  external: z.literal(true).optional(),
  /** The turn ended here, so going on needs an instruction. */
  final: z.literal(true).optional(),
  /** A reply that only calls tools. */
  silent: z.literal(true).optional(),
  /** Read from another agent's log. */
  imported: z.literal(true).optional(),
  /** Recorded from a session in the user's own terminal. */
  recorded: z.literal(true).optional(),
  /** Whether its tree holds the project's files. Left out, it does unless the step is imported. */
  hasFiles: z.boolean().optional(),
  /** This prompt sent a failed check back to the agent. */
  checkRetry: z.literal(true).optional(),
  /** The project's instructions, skills and commands that the agent was given here, by path. */
  loaded: z.array(z.string()).optional(),
  /** The agent's to-do list from here on. */
  todos: z.array(todoSchema).optional(),
  /** On an update from a git ref: that ref and its commit. On an apply: the folder's HEAD. */
  git: z.object({ commit: z.string().regex(/^[0-9a-f]+$/), ref: z.string().optional() }).optional(),
  changes: changeCountsSchema.optional(),
  durationMs: z.number().optional(),
  /** A command's whole output. */
  output: hashSchema.optional(),
  /** What an external agent wrote to its own log for this step. */
  log: hashSchema.optional(),
  /** On a reply: the size of the context, this reply included. */
  contextTokens: z.number().optional(),
  notices: z.array(noticeSchema).optional(),
})

export const stepSchema = z.object({
  id: stepIdSchema,
  parent: stepIdSchema.nullable(),
  /** For a fresh agent's first step: the step whose files it starts from. */
  base: stepIdSchema.nullable(),
  merged: z.array(stepIdSchema),
  branch: branchIdSchema,
  kind: stepKindSchema,
  name: z.string(),
  /** Counted from 1 along its history. */
  depth: z.number(),
  tree: hashSchema,
  detail: stepDetailSchema,
  createdAt: z.number(),
  alias: z.string().optional(),
  bookmarked: z.boolean().optional(),
  spend: spendSchema.optional(),
  /** The latest check that was run on this step's files. */
  check: checkOutcomeSchema.optional(),
  /** Where several commands were run: the latest outcome of each, newest first. */
  checks: z.array(checkOutcomeSchema).optional(),
})

export type StepKind = z.infer<typeof stepKindSchema>
export type Origin = z.infer<typeof originSchema>
export type StepContent = z.infer<typeof stepContentSchema>
export type StepDetail = z.infer<typeof stepDetailSchema>
export type StepWork = z.infer<typeof workSchema>
export type Step = z.infer<typeof stepSchema>

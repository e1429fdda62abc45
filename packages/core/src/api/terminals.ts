import * as z from 'zod'
import { branchIdSchema, runIdSchema, stepIdSchema } from '../schemas/ids.ts'
import { errorBodySchema, noticeSchema } from '../schemas/outcomes.ts'
import { callerShape } from './inputs.ts'
import type { RouteTable } from './route.ts'

const cells = z.int().min(1).max(2000)

const openTerminalSchema = z.strictObject({
  columns: cells.default(80),
  rows: cells.default(24),
  ...callerShape,
})

/** A person's shell. It is kept in memory only. */
const terminalSchema = z.object({
  id: z.string(),
  run: runIdSchema,
  /** The step that it was opened on. */
  step: stepIdSchema,
  /** The branch that takes its changes. Null on a past step, until the first change makes a fork. */
  branch: branchIdSchema.nullable(),
  /** The `edit` steps that it has made, oldest first. */
  recorded: z.array(stepIdSchema),
  /** True once the shell has gone and its last changes are recorded. */
  ended: z.boolean(),
  exitCode: z.number().nullable(),
  notices: z.array(noticeSchema),
  /** Why it ended, or why its latest changes are not recorded. */
  error: errorBodySchema.nullable(),
})

/** What a client sends on a terminal's socket, as JSON. */
export const terminalInputSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('input'), text: z.string() }),
  z.strictObject({ type: z.literal('resize'), columns: cells, rows: cells }),
])

export const terminalRoutes = {
  'POST /steps/:step/terminals': {
    summary:
      "Start a shell on a step's files, or at a branch's head. Connect a WebSocket to /terminals/:terminal/socket",
    body: openTerminalSchema,
    response: terminalSchema,
  },
  'GET /runs/:run/terminals': {
    summary: "List a run's open terminals",
    response: z.array(terminalSchema),
  },
  'DELETE /terminals/:terminal': {
    summary: 'End a terminal, and record its last changes',
    response: terminalSchema,
  },
} satisfies RouteTable

export type OpenTerminal = z.infer<typeof openTerminalSchema>
export type Terminal = z.infer<typeof terminalSchema>
export type TerminalInput = z.infer<typeof terminalInputSchema>
/** What the server sends on a terminal's socket. `replay` is the end of what was printed before the client came. */
export type TerminalOutput =
  { type: 'output' | 'replay'; text: string } | { type: 'state'; terminal: Terminal }

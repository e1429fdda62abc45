import * as z from 'zod'
import { runIdSchema } from '../schemas/ids.ts'
import { errorBodySchema } from '../schemas/outcomes.ts'
import { runSchema } from '../schemas/run.ts'
import { callerShape, includeIgnoredShape } from './inputs.ts'
import type { RouteTable } from './route.ts'

const logFormatSchema = z.enum(['claude-code', 'pi', 'codex', 'chat'])

/** A flaw that did not stop an import. In a file that is one JSON array, `line` counts its items. */
const importProblemSchema = z.object({
  file: z.string(),
  line: z.number().nullable(),
  code: z.string(),
  message: z.string(),
})

const importReportSchema = z.object({
  /** Every run that the files belong to, whether or not anything in it was new. */
  runs: z.array(runSchema),
  added: z.array(z.object({ run: runIdSchema, isNew: z.boolean(), steps: z.number(), branches: z.number() })),
  problems: z.array(importProblemSchema),
  /** Files that were not imported. When that is all of them, the request fails instead. */
  refused: z.array(z.object({ file: z.string(), error: errorBodySchema })),
})

const foundLogSchema = z.object({
  path: z.string(),
  format: logFormatSchema,
  title: z.string(),
  bytes: z.number(),
  modifiedAt: z.number(),
})

const importShape = {
  /** An absolute path: the folder whose files a fork starts from. Null is none. */
  project: z.string().nullable(),
  /** Names the `progress` events. */
  task: z.string().optional(),
  ...callerShape,
}

export const transferRoutes = {
  'POST /imports': {
    summary: "Import other agents' logs or Anabranch archives, from files and folders on this machine",
    body: z.strictObject({ paths: z.array(z.string().min(1)).min(1).max(10_000), ...importShape }),
    response: importReportSchema,
  },
  'POST /imports/found': {
    summary: "List a project's Claude Code, pi and Codex logs, the newest first",
    body: z.strictObject({ project: z.string(), ...callerShape }),
    response: z.array(foundLogSchema),
  },
  'POST /uploads': {
    summary: 'Send one file to be imported. It is kept for an hour at most',
    query: z.object({ name: z.string().min(1).max(1000) }),
    body: 'bytes',
    response: z.object({ id: z.string() }),
  },
  'POST /imports/uploaded': {
    summary: 'Import uploaded files together, and discard them',
    body: z.strictObject({ uploads: z.array(z.string()).min(1).max(10_000), ...importShape }),
    response: importReportSchema,
  },
  'POST /runs/:run/export': {
    summary: 'Download a run as an archive that imports elsewhere, or as one HTML page',
    body: z.strictObject({ format: z.enum(['archive', 'html']), ...includeIgnoredShape, ...callerShape }),
    response: 'bytes',
  },
  'POST /branches/:branch/export': {
    summary: "Download a branch's conversation as Markdown",
    body: z.strictObject({ format: z.literal('markdown'), ...includeIgnoredShape, ...callerShape }),
    response: 'bytes',
  },
} satisfies RouteTable

export type LogFormat = z.infer<typeof logFormatSchema>
export type ImportProblem = z.infer<typeof importProblemSchema>
export type ImportReport = z.infer<typeof importReportSchema>
export type FoundLog = z.infer<typeof foundLogSchema>

import * as z from 'zod'
import { noticeSchema } from '../schemas/outcomes.ts'
import { setupFileSchema } from '../schemas/settings.ts'
import type { RouteTable } from './route.ts'

const projectInstructionsSchema = z.object({
  project: z.string(),
  /** What a run that began now would read. */
  files: z.array(setupFileSchema),
  /** Files outside the project that a link or an import names, and that wait for consent. */
  waiting: z.array(z.string()),
  allowed: z.array(z.string()),
  notices: z.array(noticeSchema),
})

export const instructionRoutes = {
  'GET /instructions': {
    summary: "List a project's instructions, skills and commands",
    query: z.object({ project: z.string() }),
    response: projectInstructionsSchema,
  },
  'POST /instructions/allow': {
    summary: "Let a project's links and imports read these files outside it",
    body: z.strictObject({ project: z.string(), paths: z.array(z.string().startsWith('/')).min(1) }),
    response: projectInstructionsSchema,
  },
  'POST /instructions/revoke': {
    summary: 'Withdraw the consent to every file outside a project',
    body: z.strictObject({ project: z.string() }),
    response: projectInstructionsSchema,
  },
} satisfies RouteTable

export type ProjectInstructions = z.infer<typeof projectInstructionsSchema>

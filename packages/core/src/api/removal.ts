import * as z from 'zod'
import { branchSchema } from '../schemas/branch.ts'
import { okSchema } from './inputs.ts'
import type { RouteTable } from './route.ts'

export const removalRoutes = {
  'PATCH /runs/:run/branches': {
    summary: 'Archive or restore branches, as one operation that can be undone',
    body: z.strictObject({ branches: z.array(z.string()).min(1), archived: z.boolean() }),
    response: z.array(branchSchema),
  },
  'DELETE /branches/:branch': {
    summary: 'Stop and delete a branch. Its forks and merges keep what they took from it',
    response: okSchema,
  },
  'DELETE /runs/:run': { summary: 'Stop and delete a run', response: okSchema },
} satisfies RouteTable

import * as z from 'zod'

export const runIdSchema = z.string().brand<'RunId'>()
export const branchIdSchema = z.string().brand<'BranchId'>()
export const stepIdSchema = z.string().brand<'StepId'>()
export const mergeIdSchema = z.string().brand<'MergeId'>()
export const hashSchema = z
  .string()
  .regex(/^[0-9a-f]{64}$/)
  .brand<'Hash'>()

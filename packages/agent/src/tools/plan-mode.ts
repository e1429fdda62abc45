import { AnabranchError, type Files } from '@anabranch/core'
import { type ToolOutcome, withRemark } from './tool.ts'

export const refusedInPlan = (what: string) =>
  new AnabranchError('plan-mode', `${what} is refused in plan mode, which changes nothing.`, {
    hint: 'Describe the change in one of your options.',
  })

/** The outcome of a call, with the files as they were `before` it. */
export function withoutChanges({ files, ...outcome }: ToolOutcome, before: Files): ToolOutcome {
  if (!files || files.tree === before.tree) return outcome
  return withRemark(outcome, '[Plan mode: what this call wrote was thrown away.]')
}

import type { Branch } from './schemas/branch.ts'
import type { Step } from './schemas/step.ts'

/** The branch will go on by itself. */
export const isActive = ({ status }: Pick<Branch, 'status'>) => status === 'queued' || status === 'running'

/** The branch cannot go on until a person answers. */
export function needsYou(branch: {
  status: Branch['status']
  result: { verdict: string; answeredInForks?: true } | null
}): boolean {
  const { status, result } = branch
  return (
    status === 'waiting' ||
    status === 'interrupted' ||
    (result?.verdict === 'blocked' && !result.answeredInForks)
  )
}

/** A tool result whose text a person wrote in place of the real one. */
export const isEditedResult = ({ kind, detail }: Pick<Step, 'kind' | 'detail'>) =>
  kind === 'tool' && detail.origin === 'person'

export const hasFiles = ({ detail }: Pick<Step, 'detail'>) => detail.hasFiles ?? !detail.imported

import type { Branch } from './schemas/branch.ts'

/** The branch will go on by itself. */
export const isActive = ({ status }: Pick<Branch, 'status'>) => status === 'queued' || status === 'running'

/** The branch cannot go on until a person answers. */
export function needsYou(branch: { status: Branch['status']; result: { verdict: string } | null }): boolean {
  return (
    branch.status === 'waiting' || branch.status === 'interrupted' || branch.result?.verdict === 'blocked'
  )
}

import type { ImportProblem, ImportReport } from './api/index.ts'
import { counted } from './text.ts'

type Added = Omit<ImportReport['added'][number], 'run'>

export function describeAdded({ isNew, steps, branches }: Added): string {
  if (isNew) return `${counted(steps, 'step')}, ${counted(branches, 'branch', 'branches')}`
  return steps > 0 ? counted(steps, 'new step') : 'nothing new'
}

export const describeImportProblem = ({ file, line, message }: ImportProblem) =>
  `${file}${line === null ? '' : `, line ${line}`}: ${message}`

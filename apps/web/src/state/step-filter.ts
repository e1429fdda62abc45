import { create } from 'zustand'
import { closeCompare } from './view.ts'

export type StepFilter = { kind: 'all' | 'edits' | 'failures' } | { kind: 'file'; path: string }

/** Which steps the graph draws. */
export const useStepFilter = create<StepFilter>(() => ({ kind: 'all' }))

export const setStepFilter = (filter: StepFilter) => useStepFilter.setState(filter, true)

export function showStepsOfFile(path: string): void {
  setStepFilter({ kind: 'file', path })
  closeCompare()
}

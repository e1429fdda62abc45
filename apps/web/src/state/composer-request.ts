import type { Branch, StepId } from '@anabranch/core'
import { create } from 'zustand'
import { selectBranch, selectStep } from './view.ts'

export interface ComposerRequest {
  mode: 'fork' | 'send'
  /** Prompts to fill the fork's rows with. */
  variants?: readonly string[]
  /** Leaves the selected step out of the fork. */
  before?: boolean
}

/** The composer takes the request, and sets it back to null. */
export const useComposerRequest = create<ComposerRequest | null>(() => null)

/** Focuses the composer of the current selection, so select first. */
export const focusComposer = (request: ComposerRequest) => useComposerRequest.setState(request, true)

export function composeAtTip(branch: Branch, request: ComposerRequest): void {
  selectBranch(branch.id)
  focusComposer(request)
}

export function forkAfter(step: StepId, options: { reveal?: boolean } = {}): void {
  selectStep(step, options)
  focusComposer({ mode: 'fork' })
}

/** The step stays selected, so that its diff is in sight while the instruction is written. */
export function forkBefore(step: StepId): void {
  selectStep(step)
  focusComposer({ mode: 'fork', before: true })
}

/** While the composer forks before the selected step: the step that it forks after. */
export const useEarlierForkPoint = create<StepId | null>(() => null)

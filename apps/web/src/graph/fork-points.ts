import type { Step, StepId } from '@anabranch/core'
import { isEdit, outcomeOf } from '../ui/step-work.ts'

export const FORK_POINTS = {
  passing: { label: 'last passing', hint: 'the last test or check that passed' },
  unedited: { label: 'before the first edit', hint: 'no file has changed yet' },
  failures: { label: 'before repeated failures', hint: 'one failure after another follows' },
}

export type ForkPoint = keyof typeof FORK_POINTS

const REPEATED = 3
/** Failures with more calls than this between them have little to do with each other. */
const LONGEST_GAP = 8

/** The index of the first failure of each stretch of repeated ones. A pass or a person's prompt ends a stretch. */
function failureStretches(steps: readonly Step[]): number[] {
  const starts: number[] = []
  let [start, failures, gap] = [0, 0, 0]
  for (const [index, step] of steps.entries()) {
    const outcome = outcomeOf(step)
    if (outcome === 'failed') {
      if (failures++ === 0) start = index
      if (failures === REPEATED) starts.push(start)
      gap = 0
    } else if (
      outcome === 'passed' ||
      (step.kind === 'prompt' && !step.detail.checkRetry) ||
      (step.kind === 'tool' && ++gap > LONGEST_GAP)
    )
      failures = 0
  }
  return starts
}

/** Suggested fork points in one lane. If two fall on one step, the one that this function finds last wins. */
export function forkPointsOf(steps: readonly Step[], inheritsEdit: boolean): Map<StepId, ForkPoint> {
  const points = new Map<StepId, ForkPoint>()
  const isCall = (index: number) => steps[index]?.detail.silent
  function markBefore(index: number, point: ForkPoint) {
    let before = index - 1
    while (isCall(before)) before--
    const step = steps[before]
    if (step) points.set(step.id, point)
  }
  for (const start of failureStretches(steps)) {
    // The edits that led up to the first failure are its likely cause.
    let cause = start
    for (let index = start - 1, step = steps[index]; step; step = steps[--index]) {
      if (step.kind === 'tool' && isEdit(step) && !outcomeOf(step)) cause = index
      else if (step.kind !== 'reply' || step.detail.final) break
    }
    markBefore(cause, 'failures')
  }
  if (!inheritsEdit) markBefore(steps.findIndex(isEdit), 'unedited')
  const passing = steps.findLast((step) => outcomeOf(step) === 'passed')
  if (passing) points.set(passing.id, 'passing')
  return points
}

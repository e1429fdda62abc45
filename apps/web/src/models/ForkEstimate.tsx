import type { ModelWish, StepId } from '@anabranch/core'

/** In the composer: what starting `count` forks here will cost. */
export function ForkEstimate(_props: { step: StepId; count: number; wish: ModelWish }) {
  return null
}

import type { Branch, Step } from '@anabranch/core'

/** In the inspector's heading: how full the context is at this step. */
export function ContextMeter(_props: { step: Step; branch: Branch }) {
  return null
}

import type { Step } from '@anabranch/core'
import { Plug } from 'lucide-react'

const EXTERNAL = 'May have effects that a fork does not undo'

export function ExternalMark({ steps }: { steps: readonly Step[] }) {
  if (!steps.some((step) => step.detail.external)) return null
  return (
    <span role="img" aria-label={EXTERNAL} title={EXTERNAL} className="shrink-0 text-attention">
      <Plug />
    </span>
  )
}

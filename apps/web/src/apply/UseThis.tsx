import { type Branch, hasFiles } from '@anabranch/core'
import { Check } from 'lucide-react'
import { useStep } from '../state/open-run.ts'
import { openUseThis } from '../state/overlay.ts'
import { Button } from '../ui/Button.tsx'

/** Takes a branch's files out: a link on a tip card, a button in a comparison. */
export function UseThis({ branch, variant }: { branch: Branch; variant: 'link' | 'plain' }) {
  const head = useStep(branch.head)
  if (head && !hasFiles(head)) return null
  const look = variant === 'link' ? { className: 'h-6' } : { icon: Check }
  return (
    <Button variant={variant} {...look} onClick={() => openUseThis(branch.id)}>
      Use this
    </Button>
  )
}

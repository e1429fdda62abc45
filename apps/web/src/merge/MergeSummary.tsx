import { counted, type Merge } from '@anabranch/core'
import { clsx } from 'clsx'
import { Check, CircleSlash, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Sentence } from '../ui/Sentence.tsx'

export function Fact(props: { icon: LucideIcon; className?: string; children: ReactNode }) {
  const { icon: Icon, className = 'text-muted', children } = props
  return (
    <p className={clsx('flex items-start gap-1.5', className)}>
      <span className="flex h-lh items-center">
        <Icon />
      </span>
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </p>
  )
}

export const Working = ({ text }: { text: string }) => (
  <Fact icon={LoaderCircle} className="text-muted [&_svg]:animate-spin">
    <Sentence text={text} />
  </Fact>
)

/** How a merge would go, in a few words. */
export function MergeSummary({ merge: { state, conflicts, resolved, files } }: { merge: Merge }) {
  if (state === 'up-to-date') return <Fact icon={CircleSlash}>Already has all of it</Fact>
  if (conflicts.length > 0) {
    return (
      <Fact icon={TriangleAlert} className="text-attention">
        {counted(conflicts.length, 'conflict')}
      </Fact>
    )
  }
  const clean = `${counted(files.length, 'file merges', 'files merge')} cleanly`
  return (
    <Fact icon={Check} className="text-done">
      {resolved.length > 0 ? 'No conflict left' : files.length > 0 ? clean : 'No files change'}
    </Fact>
  )
}

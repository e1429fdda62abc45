import type { Merge } from '@anabranch/core'
import { closeMergeReview, openMergeReview } from '../state/merge-review.ts'
import { useBranches } from '../state/open-run.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Note } from '../ui/states.tsx'
import { requestOf } from './data.ts'

/** Takes the review's place when the server no longer has its merge. */
export function GoneDialog({ merge }: { merge: Merge }) {
  const present = new Set(useBranches().map(({ id }) => id))
  const left = merge.sources.filter(({ branch }) => present.has(branch))
  const gone = merge.sources.filter((source) => !left.includes(source)).map(({ label }) => label)
  if (!present.has(merge.target)) gone.unshift('The target')
  const reviewAgain = () => openMergeReview({ target: merge.target, ...requestOf(left) })
  const footer = (
    <>
      <Button onClick={closeMergeReview}>Close the review</Button>
      {left.length > 0 && present.has(merge.target) && (
        <Button variant="primary" onClick={reviewAgain}>
          {gone.length > 0 ? 'Merge the others' : 'Start it again'}
        </Button>
      )}
    </>
  )
  return (
    <Dialog title="This merge cannot go on" onClose={closeMergeReview} footer={footer}>
      <Note tone="attention">
        {gone.length > 0
          ? `${new Intl.ListFormat('en-GB').format(gone)} ${gone.length > 1 ? 'were' : 'was'} deleted or undone meanwhile.`
          : 'It was discarded elsewhere.'}{' '}
        Nothing was merged.
      </Note>
    </Dialog>
  )
}

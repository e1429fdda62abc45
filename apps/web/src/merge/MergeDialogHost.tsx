import { useEffect } from 'react'
import { closeMergeReview, useMergeReview } from '../state/merge-review.ts'
import { useView } from '../state/view.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'

const MergeDialog = lazily('MergeDialog', () => import('./MergeDialog.tsx'))

/** The merge dialogs of the open run. */
export function MergeDialogHost() {
  const run = useView((view) => view.run)
  const request = useMergeReview((review) => review.request)
  useEffect(() => (run ? closeMergeReview : undefined), [run])
  return <Boundary>{request && <MergeDialog request={request} />}</Boundary>
}

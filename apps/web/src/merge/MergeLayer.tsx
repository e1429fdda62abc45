import { useEffect } from 'react'
import { useView } from '../app/view.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'
import { closeMergeReview, useMergeReview } from './review.ts'

const MergeDialog = lazily('MergeDialog', () => import('./MergeDialog.tsx'))

/** The merge dialogs of the open run. */
export function MergeLayer() {
  const run = useView((view) => view.run)
  const request = useMergeReview((review) => review.request)
  useEffect(() => (run ? closeMergeReview : undefined), [run])
  return <Boundary>{request && <MergeDialog request={request} />}</Boundary>
}

import type { Merge } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useMemo, useState } from 'react'
import { client } from '../data/client.ts'
import { closeMergeReview, type Review } from '../state/merge-review.ts'
import { attempt, hasCode } from '../ui/action.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { Note, Pending } from '../ui/states.tsx'
import { holdMerge, sidesOf, useMerge } from './data.ts'
import { sendEdits } from './edits.ts'
import { GoneDialog } from './GoneDialog.tsx'
import { Resolver } from './Resolver.tsx'
import { ReviewDialog } from './ReviewDialog.tsx'

function OpenMerge({ opened, resumed }: { opened: Merge; resumed: boolean }) {
  // Changing the sides swaps the merge under the same dialog, which keeps the focus where it is.
  const [first, setFirst] = useState(opened)
  const { merge, error } = useMerge(first)
  const [path, setPath] = useState<string | null>(null)
  // A reload may have come before the last edit was sent.
  useEffect(() => void (first.state === 'pending' && attempt(() => sendEdits(first))), [first])
  if (hasCode(error, 'unknown-merge') || hasCode(error, 'side-gone')) return <GoneDialog merge={merge} />
  const conflict = [...merge.conflicts, ...merge.resolved].find((each) => each.path === path)
  if (conflict) return <Resolver merge={merge} conflict={conflict} onGo={setPath} />
  const isResumed = resumed && first.id === opened.id
  return (
    <ReviewDialog
      merge={merge}
      error={error}
      stored={isResumed || first.state === 'pending'}
      resumed={isResumed}
      onResolve={setPath}
      onReplace={setFirst}
    />
  )
}

let reviews = 0

/** The review of one merge, which the server holds as pending for as long as it lasts. */
export function MergeDialog({ request }: { request: Review }) {
  const sides = useMemo(() => ('pending' in request ? request : sidesOf(request)), [request])
  // biome-ignore lint/correctness/useExhaustiveDependencies: asking for the same sides again is a new review
  const opening = useMemo(() => ++reviews, [request])
  const { data: first, error } = useQuery({
    queryKey: ['fixed', 'merge-review', sides, opening],
    queryFn: () => {
      if ('pending' in sides) return client.call('GET /merges/:merge', { params: { merge: sides.pending } })
      return sides.target ? holdMerge(sides.target, sides) : null
    },
    staleTime: 'static',
    gcTime: 0,
  })
  if (first) return <OpenMerge opened={first} resumed={'pending' in request} />
  return (
    <Dialog title="Merge" size={first === undefined && !error ? 'large' : 'small'} onClose={closeMergeReview}>
      {first === null && <Note>This run has no other branch to merge with. Fork a step first.</Note>}
      {first === undefined && <Pending error={error} label="Working out the merge" />}
    </Dialog>
  )
}

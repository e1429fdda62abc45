import { AnabranchError, type RunId } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { SearchX } from 'lucide-react'
import { useEffect, useLayoutEffect } from 'react'
import { Checks } from '../checks/Checks.tsx'
import { graphQuery } from '../data/graph.ts'
import { beginVisit, useVisit } from '../graph/visit.ts'
import { useManageCommands } from '../manage/commands.ts'
import { closeMergeReview, useMergeReview } from '../state/merge-review.ts'
import { currentGraph, useRun } from '../state/open-run.ts'
import { closeRunOverlay } from '../state/overlay.ts'
import { openStart, useView } from '../state/view.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { Button } from '../ui/Button.tsx'
import { lazily } from '../ui/lazily.tsx'
import { EmptyState, Loading, Pending } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { DemoBanner } from './banners.tsx'
import { Footer } from './Footer.tsx'
import { Panels } from './Panels.tsx'
import { useRunCommands } from './run-commands.ts'

const MergeDialog = lazily('MergeDialog', () => import('../merge/MergeDialog.tsx'))
const CompareView = lazily('CompareView', () => import('../compare/CompareView.tsx'), <Loading />)

export function RunScreen({ run }: { run: RunId }) {
  const { data: loaded, error, refetch } = useQuery({ ...graphQuery(run), select: () => true })
  const visiting = useVisit((visit) => visit.run === run)

  useLayoutEffect(() => {
    const graph = loaded && currentGraph()
    if (!graph) return
    beginVisit(graph)
    const { step } = useView.getState()
    if (step && !graph.steps.has(step)) {
      showToast('The step in this link is not in the run.', {
        hint: 'Its branch may have been deleted or undone.',
      })
    }
    return () => useVisit.setState({ run: null })
  }, [loaded])

  const gone = error instanceof AnabranchError && error.kind === 'not-found'
  if (visiting && !gone) return <OpenRun />
  return (
    <main className="flex flex-1">
      {gone ? (
        <EmptyState icon={SearchX} title="This run is not here">
          <p>It may have been deleted, or the link may belong to another data folder.</p>
          <Button className="mt-3 text-ink" onClick={() => openStart()}>
            Start a new run
          </Button>
        </EmptyState>
      ) : (
        <Pending label="Opening the run" className="m-auto max-w-md" error={error} onRetry={refetch} />
      )}
    </main>
  )
}

function OpenRun() {
  const compare = useView((view) => view.compare)
  const review = useMergeReview()
  useRunCommands()
  useEffect(() => closeRunOverlay, [])
  useEffect(() => closeMergeReview, [])
  useManageCommands()
  return (
    <>
      <Banner />
      <main className="flex min-h-0 flex-1 flex-col">
        {compare.length > 0 ? (
          <Boundary>
            <CompareView branches={compare} />
          </Boundary>
        ) : (
          <Panels />
        )}
      </main>
      <Checks />
      <Footer />
      <Boundary>{review && <MergeDialog request={review} />}</Boundary>
    </>
  )
}

function Banner() {
  const run = useRun()
  return run?.scripted && <DemoBanner run={run} />
}

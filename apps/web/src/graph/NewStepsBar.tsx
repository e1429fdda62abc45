import { counted } from '@anabranch/core'
import { X } from 'lucide-react'
import { useEffect, useMemo, useRef } from 'react'
import type { RunGraph } from '../data/run-graph.ts'
import { selectStep } from '../state/view.ts'
import { Button, IconButton } from '../ui/Button.tsx'
import type { Layout } from './layout.ts'
import { markSeen } from './saved-view.ts'
import { isNew, useVisit } from './visit.ts'

/** Keeps track of what has been on screen, and tells what came since the run was last open. */
export function NewStepsBar({ graph, layout }: { graph: RunGraph; layout: Layout }) {
  const away = useVisit((visit) => visit.away)
  const shown = useRef(0)

  useEffect(() => {
    const see = () => document.hidden || markSeen(graph)
    see()
    document.addEventListener('visibilitychange', see)
    return () => document.removeEventListener('visibilitychange', see)
  }, [graph])

  const newSteps = useMemo(() => {
    if (!away) return []
    return layout.lanes
      .map((lane) => lane.nodes.flatMap((node) => node.steps.filter((step) => isNew(step, away))))
      .filter((steps) => steps.length > 0)
  }, [layout, away])
  if (newSteps.length === 0) return null

  function showNext() {
    const first = newSteps[shown.current++ % newSteps.length]?.[0]
    if (first) selectStep(first.id, { reveal: true })
  }

  const total = newSteps.reduce((sum, steps) => sum + steps.length, 0)
  return (
    <div className="pointer-events-auto flex items-center gap-2 rounded-md border bg-surface p-1 pl-3 shadow-float">
      <span className="size-1.5 shrink-0 rounded-full bg-accent" />
      <span>
        {counted(total, 'new step')} in {counted(newSteps.length, 'branch', 'branches')}
      </span>
      <Button variant="link" onClick={showNext}>
        Show
      </Button>
      <IconButton icon={X} label="Mark as seen" onClick={() => useVisit.setState({ away: null })} />
    </div>
  )
}

import { clsx } from 'clsx'
import { GitFork, PanelRight } from 'lucide-react'
import { useEffect, useSyncExternalStore } from 'react'
import { GraphView } from '../graph/GraphView.tsx'
import { Inspector } from '../inspector/Inspector.tsx'
import { showPane, usePane } from '../state/panes.ts'
import { usePreferences } from '../state/preferences.ts'
import { useSelection } from '../state/selection.ts'
import { useStepFilter } from '../state/step-filter.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { Segmented } from '../ui/Segmented.tsx'
import { Splitter } from '../ui/Splitter.tsx'
import { EmptyState } from '../ui/states.tsx'

const NARROWEST_GRAPH = 320
const NARROWEST_INSPECTOR = 340
/** In a narrower window, the graph and the inspector take turns. It is the `md` breakpoint. */
const SIDE_BY_SIDE = 760

const PANES = [
  { value: 'graph', label: 'Graph', icon: GitFork },
  { value: 'inspector', label: 'Inspector', icon: PanelRight },
] as const

/** The graph, and beside it the inspector at the width that the user gave it. */
export function Panels() {
  const windowWidth = useSyncExternalStore(onResize, () => innerWidth)
  const wanted = usePreferences((preferences) => preferences.inspectorWidth)
  const takeTurns = windowWidth < SIDE_BY_SIDE
  const turn = usePane((pane) => takeTurns && pane)
  const max = windowWidth - NARROWEST_GRAPH
  const width = takeTurns ? windowWidth : Math.max(NARROWEST_INSPECTOR, Math.min(wanted, max))
  useEffect(() => {
    showPane('graph')
    return useStepFilter.subscribe(() => showPane('graph'))
  }, [])

  // The hidden pane stays laid out, so that it keeps its camera or its scroll position.
  return (
    <>
      {turn && (
        <div className="flex shrink-0 justify-center border-b bg-surface py-1">
          <Segmented label="Pane" options={PANES} value={turn} onChange={showPane} />
        </div>
      )}
      <div className="relative flex min-h-0 flex-1">
        <div inert={turn === 'inspector'} className="min-w-0 flex-1">
          <Boundary>
            <GraphView width={takeTurns ? windowWidth : windowWidth - width - 1} />
          </Boundary>
        </div>
        {!takeTurns && (
          <Splitter
            label="Resize the inspector"
            width={width}
            min={NARROWEST_INSPECTOR}
            max={max}
            onChange={(inspectorWidth) => usePreferences.setState({ inspectorWidth })}
          />
        )}
        <div
          className={clsx(
            'flex shrink-0 flex-col bg-surface contain-strict',
            takeTurns && 'absolute inset-0',
            turn === 'graph' && 'invisible',
          )}
          style={{ width }}
        >
          <Boundary>
            <SelectedStep />
          </Boundary>
        </div>
      </div>
    </>
  )
}

function onResize(listener: () => void) {
  addEventListener('resize', listener)
  return () => removeEventListener('resize', listener)
}

function SelectedStep() {
  const selection = useSelection()
  return selection ? <Inspector {...selection} /> : <EmptyState title="Nothing is selected" />
}

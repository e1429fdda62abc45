import { type ReactNode, useSyncExternalStore } from 'react'
import { GraphView } from '../graph/GraphView.tsx'
import { Inspector } from '../inspector/Inspector.tsx'
import { usePreferences } from '../state/preferences.ts'
import { useSelection } from '../state/selection.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { Splitter } from '../ui/Splitter.tsx'
import { EmptyState } from '../ui/states.tsx'

const NARROWEST_GRAPH = 320
const NARROWEST_INSPECTOR = 340

/** The graph, and beside it the inspector at the width that the user gave it. */
export function Panels() {
  return (
    <div className="flex min-h-0 flex-1">
      <div className="min-w-0 flex-1">
        <Boundary>
          <GraphView />
        </Boundary>
      </div>
      <SidePanel>
        <Boundary>
          <SelectedStep />
        </Boundary>
      </SidePanel>
    </div>
  )
}

function SidePanel({ children }: { children: ReactNode }) {
  const wanted = usePreferences((preferences) => preferences.inspectorWidth)
  const max = useSyncExternalStore(onResize, () => innerWidth) - NARROWEST_GRAPH
  const width = Math.max(NARROWEST_INSPECTOR, Math.min(wanted, max))
  return (
    <>
      <Splitter
        label="Resize the inspector"
        width={width}
        min={NARROWEST_INSPECTOR}
        max={max}
        onChange={(inspectorWidth) => usePreferences.setState({ inspectorWidth })}
      />
      <div className="flex shrink-0 flex-col bg-surface contain-strict" style={{ width }}>
        {children}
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

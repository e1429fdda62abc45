import { ReactFlowProvider } from '@xyflow/react'
import { Archive } from 'lucide-react'
import { useRef } from 'react'
import type { RunGraph } from '../data/run-graph.ts'
import { useGraph } from '../state/open-run.ts'
import { usePreferences } from '../state/preferences.ts'
import { EmptyState } from '../ui/states.tsx'
import { ArchivedBar } from './ArchivedBar.tsx'
import { useCamera } from './camera.ts'
import { useCameraRequests } from './camera-requests.ts'
import { DragLayer } from './DragLayer.tsx'
import { EdgeMarkers } from './EdgeMarkers.tsx'
import { Flow } from './Flow.tsx'
import { GRAPH_ID } from './focus.ts'
import { useGraphCommands } from './graph-commands.ts'
import { LaneHeaders } from './LaneHeaders.tsx'
import { MarkedBar } from './MarkedBar.tsx'
import { Minimap } from './Minimap.tsx'
import { NewStepsBar } from './NewStepsBar.tsx'
import { StepMenu } from './StepMenu.tsx'
import { useScene } from './scene.ts'
import { ViewControls } from './ViewControls.tsx'

export function GraphView() {
  const graph = useGraph()
  return <ReactFlowProvider>{graph && <GraphArea graph={graph} />}</ReactFlowProvider>
}

function GraphArea({ graph }: { graph: RunGraph }) {
  const scene = useScene(graph)
  const { layout } = scene
  const camera = useCamera()
  const area = useRef<HTMLElement>(null)
  const minimap = usePreferences((preferences) => preferences.minimap)
  useGraphCommands(layout, camera)
  useCameraRequests(scene, camera)

  return (
    <section
      id={GRAPH_ID}
      ref={area}
      aria-label="Graph"
      className="relative isolate flex h-full flex-col overflow-clip"
    >
      <LaneHeaders layout={layout} />
      <div className="relative min-h-0 flex-1">
        <Flow run={graph.run.id} scene={scene} />
        {layout.lanes.length === 0 && (
          <div className="absolute inset-0 z-10 flex">
            <EmptyState icon={Archive} title="No branch to show">
              Restore an archived branch from the footer, undo the last change, or start a new run.
            </EmptyState>
          </div>
        )}
        <EdgeMarkers layout={layout} />
        <div className="pointer-events-none absolute inset-x-4 bottom-4 z-10 flex flex-wrap-reverse items-start gap-2">
          <div className="mx-auto flex flex-col items-center gap-2">
            {scene.selection?.branch.archived && <ArchivedBar branch={scene.selection.branch} />}
            <NewStepsBar graph={graph} layout={layout} />
            <MarkedBar layout={layout} />
          </div>
          <div className="pointer-events-auto flex flex-col items-end gap-2">
            {minimap && <Minimap scene={scene} />}
            <ViewControls layout={layout} />
          </div>
        </div>
      </div>
      <StepMenu />
      <DragLayer layout={layout} area={area} />
    </section>
  )
}

import { ReactFlowProvider } from '@xyflow/react'
import { Archive } from 'lucide-react'
import { useRef } from 'react'
import type { RunGraph } from '../data/run-graph.ts'
import { useGraph } from '../state/open-run.ts'
import { usePreferences } from '../state/preferences.ts'
import { lazily } from '../ui/lazily.tsx'
import { EmptyState } from '../ui/states.tsx'
import { ArchivedBar } from './ArchivedBar.tsx'
import { useCamera } from './camera.ts'
import { useCameraAnchor } from './camera-anchor.ts'
import { useCameraRequests } from './camera-requests.ts'
import { DragLayer } from './DragLayer.tsx'
import { FilterNote } from './FilterNote.tsx'
import { Flow } from './Flow.tsx'
import { GRAPH_ID } from './focus.ts'
import { MARGIN, OUTLINE_WIDTH } from './geometry.ts'
import { useGraphCommands } from './graph-commands.ts'
import { LaneHeaders } from './LaneHeaders.tsx'
import { MarkedBar } from './MarkedBar.tsx'
import { NewStepsBar } from './NewStepsBar.tsx'
import { OffScreenMarkers } from './OffScreenMarkers.tsx'
import { Outline } from './Outline.tsx'
import { StepMenu } from './StepMenu.tsx'
import { useScene } from './scene.ts'
import { ViewControls } from './ViewControls.tsx'

const Minimap = lazily('Minimap', () => import('./Minimap.tsx'))

/** `width` is given, not measured, so that the first layout is already right. */
export function GraphView({ width }: { width: number }) {
  const graph = useGraph()
  return <ReactFlowProvider>{graph && <GraphArea graph={graph} width={width} />}</ReactFlowProvider>
}

function GraphArea({ graph, width }: { graph: RunGraph; width: number }) {
  const scene = useScene(graph, width - OUTLINE_WIDTH - 2 * MARGIN)
  const { layout } = scene
  const camera = useCamera()
  const area = useRef<HTMLDivElement>(null)
  const minimap = usePreferences((preferences) => preferences.minimap)
  useGraphCommands(scene, camera)
  const saveCamera = useCameraAnchor(graph.run.id, scene, camera)
  useCameraRequests(scene, camera)

  return (
    <section id={GRAPH_ID} aria-label="Graph" className="isolate flex h-full overflow-clip">
      <div className="z-1 shrink-0 border-r bg-surface" style={{ width: OUTLINE_WIDTH }}>
        {scene.selection && <Outline graph={graph} scene={scene} branch={scene.selection.branch} />}
      </div>
      <div ref={area} className="relative isolate flex min-w-0 flex-1 flex-col overflow-clip">
        <LaneHeaders scene={scene} />
        <div className="relative min-h-0 flex-1">
          <Flow scene={scene} onSettle={saveCamera} />
          {layout.lanes.length === 0 && (
            <div className="absolute inset-0 z-10 flex">
              <EmptyState icon={Archive} title="No branch to show">
                Restore an archived branch from the footer, undo the last change, or start a new run.
              </EmptyState>
            </div>
          )}
          <div className="pointer-events-none absolute inset-x-4 bottom-4 z-10 flex flex-wrap-reverse items-start gap-2">
            <div className="mx-auto flex flex-col items-center gap-2">
              <OffScreenMarkers layout={layout} />
              {scene.selection?.branch.archived && <ArchivedBar branch={scene.selection.branch} />}
              <FilterNote scene={scene} />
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
      </div>
    </section>
  )
}

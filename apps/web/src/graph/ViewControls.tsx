import { useViewportStore } from '@xyflow/react'
import { BrushCleaning, Crosshair, Map as MapIcon, Maximize, Minus, Plus } from 'lucide-react'
import { usePreferences } from '../state/preferences.ts'
import { IconButton } from '../ui/Button.tsx'
import { useCamera } from './camera.ts'
import { tidy, toggleFollow, toggleMinimap, ZOOM_STEP } from './graph-commands.ts'
import type { Layout } from './layout.ts'
import { useVisit } from './visit.ts'

export function ViewControls({ layout }: { layout: Layout }) {
  const camera = useCamera()
  const follow = useVisit((visit) => visit.follow)
  const minimap = usePreferences((preferences) => preferences.minimap)
  return (
    <div
      role="toolbar"
      aria-label="View"
      className="flex items-center gap-0.5 rounded-md border bg-surface p-0.5"
    >
      <IconButton icon={Minus} label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
      <button
        type="button"
        title="Actual size"
        className="h-6 w-11 rounded-md text-muted tabular-nums hover:bg-hover"
        onClick={() => camera.zoomTo(1)}
      >
        <ZoomLevel />
      </button>
      <IconButton icon={Plus} label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
      <IconButton icon={Maximize} label="Fit the graph" onClick={() => camera.fit(layout)} />
      <span className="mx-0.5 h-4 border-l" />
      <IconButton icon={Crosshair} label="Follow" aria-pressed={follow} onClick={toggleFollow} />
      <IconButton icon={BrushCleaning} label="Tidy" onClick={tidy} />
      <IconButton icon={MapIcon} label="Minimap" aria-pressed={minimap} onClick={toggleMinimap} />
    </div>
  )
}

function ZoomLevel() {
  const percent = useViewportStore((frame) => Math.round(frame.transform[2] * 100))
  return `${percent || '<1'}%`
}

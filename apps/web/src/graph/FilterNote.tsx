import { counted } from '@anabranch/core'
import { setStepFilter, useStepFilter } from '../state/step-filter.ts'
import { Button } from '../ui/Button.tsx'
import { splitPath } from '../ui/paths.ts'
import type { Scene } from './scene.ts'

/** Says that steps are left out, so that a short graph is not taken for the whole run. */
export function FilterNote({ scene: { layout, filter } }: { scene: Scene }) {
  const chosen = useStepFilter()
  if (!filter) return null
  const count = layout.lanes.reduce((sum, lane) => sum + lane.steps.filter(filter).length, 0)
  const what =
    chosen.kind === 'file'
      ? `touched ${splitPath(chosen.path)[1]}`
      : chosen.kind === 'edits'
        ? 'changed files'
        : 'failed'
  return (
    <div className="pointer-events-auto flex items-center gap-3 rounded-md border bg-surface px-3 py-1.5 shadow-float">
      <span role="status" className="wrap-anywhere">
        {count === 0 ? 'No step' : counted(count, 'step')} {what}
      </span>
      <Button variant="link" onClick={() => setStepFilter({ kind: 'all' })}>
        Show all
      </Button>
    </div>
  )
}

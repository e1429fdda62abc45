import { agentTitle, type Branch, counted, formatUsd } from '@anabranch/core'
import { useViewportStore } from '@xyflow/react'
import { ChevronRight, MoveHorizontal } from 'lucide-react'
import { memo } from 'react'
import { modelName, shortCount } from '../models/format.ts'
import { selectBranch } from '../state/view.ts'
import { IconButton } from '../ui/Button.tsx'
import { StateIcon, stateOf } from '../ui/status.tsx'
import { useCamera } from './camera.ts'
import { cellsInFrame, columnAt, HEADER_WIDTH, MARGIN, NARROWEST_LANE } from './geometry.ts'
import { widen } from './graph-commands.ts'
import { LaneMenu } from './LaneMenu.tsx'
import type { Lane } from './layout.ts'
import type { Scene } from './scene.ts'

/** The lane width, in pixels, that has room for all of a header. */
const FULL = 140
const WITH_STEPS = 340

export function LaneHeaders({ scene: { layout, wide } }: { scene: Scene }) {
  const x = useViewportStore((frame) => frame.transform[0])
  const zoom = useViewportStore((frame) => frame.transform[2])
  const left = useViewportStore((frame) => cellsInFrame(layout.lanes, frame).left)
  const right = useViewportStore((frame) => cellsInFrame(layout.lanes, frame).right)
  const laneWidth = NARROWEST_LANE * zoom
  return (
    <div className="relative h-13.5 shrink-0 overflow-clip border-b">
      {laneWidth < HEADER_WIDTH ? (
        <p className="flex h-full items-center px-6 text-muted">
          {counted(layout.lanes.length, 'branch', 'branches')}. Click one to zoom in on it.
        </p>
      ) : (
        <ul
          aria-label="Lanes"
          className="h-full will-change-transform"
          style={{ transform: `translateX(${Math.round(x)}px)` }}
        >
          {layout.lanes.slice(left, right + 1).map((lane) => (
            <li
              key={lane.branch.id}
              aria-label={lane.branch.label}
              className="absolute top-1.5"
              style={{ left: Math.round(lane.left * zoom), width: lane.width * zoom }}
            >
              <LaneHeader
                branch={lane.branch}
                parentModel={
                  lane.branch.parent ? layout.laneOf.get(lane.branch.parent)?.branch.model.model : undefined
                }
                full={lane.width * zoom >= FULL}
                wide={layout.lanes.length > 1 ? lane.branch.id === wide : undefined}
                steps={lane.width * zoom >= WITH_STEPS ? lane.steps.length : undefined}
                recorded={lane.steps.at(-1)?.detail.recorded}
              />
            </li>
          ))}
        </ul>
      )}
      {laneWidth >= HEADER_WIDTH && <MoreLanes lanes={layout.lanes} />}
    </div>
  )
}

/** Counts the lanes that lie beyond the right edge, and pans to them. */
function MoreLanes({ lanes }: { lanes: readonly Lane[] }) {
  const camera = useCamera()
  const first = useViewportStore(({ transform: [x, , zoom], width }) =>
    width > 0 ? columnAt(lanes, (width - x) / zoom - NARROWEST_LANE / 4) + 1 : lanes.length,
  )
  const next = lanes[first]
  if (!next) return null
  function pan({ left }: Lane) {
    const {
      transform: [x, , zoom],
      width,
    } = camera.frame()
    const end = lanes.at(-1) as Lane
    camera.panBy(Math.max(MARGIN - left * zoom, width - MARGIN - (end.left + end.width) * zoom) - x, 0)
  }
  return (
    <button
      type="button"
      onClick={() => pan(next)}
      className="absolute right-0 bottom-0 flex h-6 items-center rounded-tl-md border-t border-l bg-surface pr-1 pl-2 text-xs text-muted tabular-nums hover:text-ink"
    >
      {lanes.length - first} more
      <ChevronRight />
    </button>
  )
}

interface LaneHeaderProps {
  branch: Branch
  parentModel: string | undefined
  full: boolean
  /** Left out where it is the only lane. */
  wide: boolean | undefined
  steps: number | undefined
  recorded: boolean | undefined
}

const LaneHeader = memo(({ branch, parentModel, full, wide, steps, recorded }: LaneHeaderProps) => (
  <>
    <div className="flex h-6 items-center gap-1">
      <button
        type="button"
        title={`${branch.number} ${branch.label}`}
        onClick={() => selectBranch(branch.id, { reveal: true })}
        className="mr-auto flex h-6 min-w-0 items-center gap-1.75 rounded-sm font-semibold"
      >
        <StateIcon state={stateOf(branch)} />{' '}
        <span dir="auto" className="truncate">
          {branch.label}
        </span>
      </button>
      {full && wide !== undefined && (
        <IconButton
          icon={MoveHorizontal}
          label={`Widen ${branch.label}`}
          aria-pressed={wide}
          className="-mr-1"
          onClick={() => widen(wide ? null : branch.id)}
        />
      )}
      {full && <LaneMenu branch={branch} />}
    </div>
    <p className="truncate text-xs text-muted tabular-nums">
      {full ? factsOf(branch, parentModel, recorded) : branch.number}
      {steps !== undefined && ` · ${counted(steps, 'step')}`}
    </p>
  </>
))

function factsOf(
  { number, agent, model, usage, costUsd, forkedFrom, origin }: Branch,
  parentModel: string | undefined,
  recorded = false,
): string {
  const sent = usage.input + usage.cacheRead + usage.cacheWrite
  const facts = [number]
  if (model.provider === 'demo') return `${number} · scripted, no model`
  // An imported branch has called no model here yet, so none is named.
  if (origin === 'import' && sent === 0) return `${number} · imported`
  if (agent !== 'builtin') facts.push(`${agentTitle(agent)}${recorded ? ', in your terminal' : ''}`)
  else if (model.model !== parentModel) facts.push(modelName(model))
  if (sent === 0) return facts.join(' · ')
  if (costUsd !== null) facts.push(`${forkedFrom && costUsd >= 0.005 ? '+' : ''}${formatUsd(costUsd)}`)
  facts.push(
    forkedFrom && usage.cacheRead > 0
      ? `${Math.floor((100 * usage.cacheRead) / sent)}% from cache`
      : `${shortCount(sent + usage.output)} tokens`,
  )
  return facts.join(' · ')
}

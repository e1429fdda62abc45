import { agentTitle, type Branch, counted, formatUsd } from '@anabranch/core'
import { useViewportStore } from '@xyflow/react'
import { memo } from 'react'
import { modelName, shortCount } from '../models/format.ts'
import { selectBranch } from '../state/view.ts'
import { StateIcon, stateOf } from '../ui/status.tsx'
import { cellsInFrame, HEADER_WIDTH, LANE_WIDTH, leftOf, NODE_WIDTH } from './geometry.ts'
import { LaneMenu } from './LaneMenu.tsx'
import type { Layout } from './layout.ts'

/** The lane width, in pixels, that has room for all of a header. */
const FULL = 140

export function LaneHeaders({ layout }: { layout: Layout }) {
  const x = useViewportStore((frame) => frame.transform[0])
  const zoom = useViewportStore((frame) => frame.transform[2])
  const left = useViewportStore((frame) => cellsInFrame(frame).left)
  const right = useViewportStore((frame) => cellsInFrame(frame).right)
  const laneWidth = LANE_WIDTH * zoom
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
              style={{ left: Math.round(leftOf(lane) * zoom), width: NODE_WIDTH * zoom }}
            >
              <LaneHeader
                branch={lane.branch}
                parentModel={
                  lane.branch.parent ? layout.laneOf.get(lane.branch.parent)?.branch.model.model : undefined
                }
                full={laneWidth >= FULL}
              />
            </li>
          ))}
        </ul>
      )}
    </div>
  )
}

interface LaneHeaderProps {
  branch: Branch
  parentModel: string | undefined
  full: boolean
}

const LaneHeader = memo(({ branch, parentModel, full }: LaneHeaderProps) => (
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
      {full && <LaneMenu branch={branch} />}
    </div>
    <p className="truncate text-xs text-muted tabular-nums">
      {full ? factsOf(branch, parentModel) : branch.number}
    </p>
  </>
))

function factsOf(
  { number, agent, model, usage, costUsd, forkedFrom, origin }: Branch,
  parentModel: string | undefined,
): string {
  const sent = usage.input + usage.cacheRead + usage.cacheWrite
  const facts = [number]
  if (model.provider === 'demo') return `${number} · scripted, no model`
  // Until it goes on here, its model is only the one that a fork would use.
  if (origin === 'import' && sent === 0) return `${number} · imported`
  if (agent !== 'builtin') facts.push(agentTitle(agent))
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

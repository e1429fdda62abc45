import { ViewportPortal } from '@xyflow/react'
import { type Edge, firstCellOf } from './edges.ts'
import { type CellRange, inBlocks, overlaps, roundedPath, SPINE, topOf } from './geometry.ts'
import type { Scene } from './scene.ts'

const DASHES: Record<Edge['kind'], number[]> = { fork: [], base: [2, 4], merge: [5, 3] }

/** The lines around the `cards`, with the selection's ancestry drawn over the rest. */
export function Lines({ scene: { layout, edges, ancestry }, cards }: { scene: Scene; cards: CellRange }) {
  // A line that changes makes the browser draw everything over it again.
  const range = inBlocks(cards, 16, 64)
  const reach = (column: number) => ancestry.get(column) ?? -1
  const isLit = (edge: Edge) => edge.to.row <= reach(edge.to.column)

  const spines = (lit: boolean) =>
    layout.lanes.slice(range.left, range.right + 1).flatMap((lane) => {
      const from = Math.max(firstCellOf(lane).row, range.top - 1)
      const to = Math.min(lit ? reach(lane.column) : lane.tip.row, range.bottom + 1)
      return from < to ? `M${lane.left + SPINE} ${topOf({ row: from }) + 1}V${topOf({ row: to })}` : []
    })

  const shown = edges.filter((edge) => overlaps(edge.bounds, range))
  return (
    <ViewportPortal>
      <svg
        aria-hidden="true"
        className="absolute -z-1 size-px overflow-visible"
        fill="none"
        strokeWidth={1.5}
      >
        {[false, true].map((lit) => (
          <g key={String(lit)} data-ancestry={lit} className={lit ? 'stroke-accent' : 'stroke-edge'}>
            <path d={spines(lit).join('')} />
            {shown
              .filter((edge) => isLit(edge) === lit)
              .map((edge) => (
                <path
                  key={edge.key}
                  data-edge={edge.kind}
                  d={roundedPath(edge.points)}
                  strokeDasharray={DASHES[edge.kind].join(' ')}
                />
              ))}
          </g>
        ))}
      </svg>
    </ViewportPortal>
  )
}

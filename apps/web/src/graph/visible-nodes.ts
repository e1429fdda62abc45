import type { BranchId } from '@anabranch/core'
import { type Node, useViewportStore } from '@xyflow/react'
import { useMemo, useRef } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { shallow } from 'zustand/shallow'
import { useView } from '../state/view.ts'
import {
  type Cell,
  type CellRange,
  cellsInFrame,
  type Frame,
  heightOf,
  inBlocks,
  indexAtRow,
  TIP_ROWS,
  TIP_ZOOM,
  topOf,
} from './geometry.ts'
import type { GraphNode, Lane } from './layout.ts'
import type { StepData } from './StepNode.tsx'
import type { Scene } from './scene.ts'
import type { TipData } from './TipCard.tsx'
import { type AwayPeriod, isNew, useVisit } from './visit.ts'

type FlowNode = Node<StepData | TipData>

function rangeOf(lanes: readonly Lane[], frame: Frame): CellRange | null {
  return frame.transform[2] < TIP_ZOOM ? null : inBlocks(cellsInFrame(lanes, frame), 1, 4)
}

/** The cells to draw as cards, or null when the camera is too far out for cards. */
export const useCardRange = (lanes: readonly Lane[]) =>
  useViewportStore(useShallow((frame) => rangeOf(lanes, frame)))

function flowNode(
  id: string,
  type: string,
  cell: Cell & { span?: number },
  data: FlowNode['data'],
): FlowNode {
  const size = { width: cell.width, height: heightOf(cell.span ?? 1) }
  // With its size and handles given, React Flow need not measure a node before it shows it.
  return {
    id,
    type,
    data,
    position: { x: cell.left, y: topOf(cell) },
    ...size,
    measured: size,
    handles: [],
    style: POINTABLE,
  }
}

const POINTABLE = { pointerEvents: 'all' } as const

function stepNode(scene: Scene, node: GraphNode, away: AwayPeriod): FlowNode {
  const { steps, stretch, step, width, span } = node
  return flowNode(step.id, steps.length > 1 ? 'fold' : 'step', node, {
    steps,
    stretch,
    width,
    span,
    forkPoint: scene.layout.forkPoints.get(step.id),
    // A step that the filter hides is not the one that stands in its place.
    selected: scene.selected === node && (!scene.filter || scene.selection?.step.id === step.id),
    ancestor: node.row <= (scene.ancestry.get(node.column) ?? -1),
    isNew: away !== null && steps.some((each) => isNew(each, away)),
  })
}

function tipNode(scene: Scene, { branch, tip }: Lane, marked: readonly BranchId[]): FlowNode {
  return flowNode(branch.id, 'tip', tip, {
    branch,
    selected: scene.selected === tip,
    marked: marked.includes(branch.id),
    mergedInto: scene.mergedInto.get(branch.id)?.label,
  })
}

/** Each layout makes its lists of steps anew. Steps lie in a chain, so their ends tell whether they are the same. */
function isSameValue(a: unknown, b: unknown): boolean {
  return Array.isArray(a) && Array.isArray(b) ? a[0] === b[0] && a.at(-1) === b.at(-1) : a === b
}

function isSameNode(a: FlowNode, b: FlowNode): boolean {
  const before: Record<string, unknown> = a.data
  return (
    a.type === b.type &&
    a.width === b.width &&
    shallow(a.position, b.position) &&
    Object.entries(b.data).every(([name, value]) => isSameValue(before[name], value))
  )
}

/** Only the nodes in `range`, and from `far` only the tips. One that has not changed keeps its identity, and so does not render. */
export function useVisibleNodes(scene: Scene, range: CellRange | null, far: boolean): FlowNode[] {
  const marked = useView((view) => view.marked)
  const away = useVisit((visit) => visit.away)
  const drawn = useRef(new Map<string, FlowNode>())

  return useMemo(() => {
    const wanted = !range
      ? []
      : scene.layout.lanes.slice(range.left, range.right + 1).flatMap((lane) => {
          const steps = far
            ? []
            : lane.nodes
                .slice(indexAtRow(lane.nodes, range.top - 1), indexAtRow(lane.nodes, range.bottom + 1))
                .map((node) => stepNode(scene, node, away))
          const tipShows = lane.tip.row <= range.bottom && lane.tip.row + TIP_ROWS >= range.top
          return tipShows ? [...steps, tipNode(scene, lane, marked)] : steps
        })
    const nodes = wanted.map((node) => {
      const before = drawn.current.get(node.id)
      return before && isSameNode(before, node) ? before : node
    })
    drawn.current = new Map(nodes.map((node) => [node.id, node]))
    return nodes
  }, [scene, range, far, marked, away])
}

import { type BranchId, isActive, type StepId } from '@anabranch/core'
import { useEffect, useLayoutEffect } from 'react'
import { useLastFork } from '../state/go-to-forks.ts'
import { currentGraph } from '../state/open-run.ts'
import { setStepFilter } from '../state/step-filter.ts'
import { useReveal } from '../state/view.ts'
import { type Camera, stopFollowing } from './camera.ts'
import { focusSelected, tipHeight } from './focus.ts'
import { type Cell, ROW_HEIGHT } from './geometry.ts'
import type { Scene } from './scene.ts'
import { setFolded, useVisit } from './visit.ts'

/** Enough for a tip card that is still growing. */
const FOLLOWED_HEIGHT = 5 * ROW_HEIGHT
const NEARBY_ROWS = 4

/** Widens a cell to the far side of another. */
const reaching = (cell: Cell, other = cell): Cell => ({
  ...cell,
  width: Math.max(cell.width, other.left + other.width - cell.left),
})

/** What moves the camera without a gesture: opening the run, a request to reveal something, and Follow. */
export function useCameraRequests({ layout, selection, filter }: Scene, camera: Camera): void {
  const asked = useReveal()
  const arrived = useVisit((visit) => visit.arrived)
  const selected = selection?.following ? selection.branch.id : selection?.step.id
  const target = arrived ? asked : selected
  const lastFork = useLastFork((id) => id && layout.laneOf.get(id)?.tip)
  useLayoutEffect(() => {
    if (!target || !camera.ready) return
    const lane = layout.laneOf.get(target as BranchId)
    const node = layout.nodeOf.get(target as StepId)
    // The step is filtered out, or folded. Showing it runs this effect again with a new layout.
    const isKnown = currentGraph()?.steps.has(target as StepId)
    if (filter && isKnown && node?.step.id !== target) return setStepFilter({ kind: 'all' })
    if (node && node.steps.length > 1) return setFolded(node.steps, false)
    const cell = node ?? lane?.tip
    if (!arrived) useVisit.setState({ arrived: true })
    // A new fork is often asked for before its event has come.
    if (!cell) return
    if (target === asked) {
      useReveal.setState(null, true)
      focusSelected()
    }
    // A tip that is at work would leave the view again with its next few steps.
    useVisit.setState({ follow: lane !== undefined && isActive(lane.branch) })
    // A run opens with room for the tips that end just below this one.
    const below = arrived
      ? []
      : layout.lanes.map(({ tip }) => tip.row - cell.row).filter((rows) => rows <= NEARBY_ROWS)
    const height = lane && tipHeight(lane.branch.id) + Math.max(0, ...below) * ROW_HEIGHT
    camera.show(reaching(cell, lastFork), height, arrived)
  }, [target, asked, arrived, layout, filter, camera, lastFork])

  const pickedStep = selection?.following ? null : selection?.step.id
  useEffect(() => {
    if (pickedStep) stopFollowing()
  }, [pickedStep])

  const follow = useVisit((visit) => visit.follow)
  const tip = selection && layout.laneOf.get(selection.branch.id)?.tip
  const { column = 0, left = 0, width = 0, row } = tip ? reaching(tip, lastFork) : {}
  useEffect(() => {
    if (follow && camera.ready && row !== undefined)
      camera.show({ column, left, width, row }, FOLLOWED_HEIGHT)
  }, [follow, camera, column, left, width, row])
}

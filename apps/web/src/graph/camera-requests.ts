import { type BranchId, isActive, type StepId } from '@anabranch/core'
import { useEffect } from 'react'
import { useReveal } from '../state/view.ts'
import { type Camera, stopFollowing } from './camera.ts'
import { focusSelected, tipHeight } from './focus.ts'
import { ROW_HEIGHT } from './geometry.ts'
import type { Scene } from './scene.ts'
import { setFolded, useVisit } from './visit.ts'

/** Enough for a tip card that is still growing. */
const FOLLOWED_HEIGHT = 5 * ROW_HEIGHT

/** The only two things that move the camera without a gesture: a request to reveal something, and Follow. */
export function useCameraRequests({ layout, selection }: Scene, camera: Camera): void {
  const target = useReveal()
  useEffect(() => {
    if (!target || !camera.ready) return
    const lane = layout.laneOf.get(target as BranchId)
    const node = layout.nodeOf.get(target as StepId)
    // The step is folded. Unfolding it runs this effect again with a new layout.
    if (node && node.steps.length > 1) return setFolded(node.steps, false)
    const cell = node ?? lane?.tip
    // A new fork is often asked for before its event has come.
    if (!cell) return
    useReveal.setState(null, true)
    // A tip that is at work would leave the view again with its next few steps.
    useVisit.setState({ follow: lane !== undefined && isActive(lane.branch) })
    camera.show(cell, lane && tipHeight(lane.branch.id))
    focusSelected()
  }, [target, layout, camera])

  const pickedStep = selection?.following ? null : selection?.step.id
  useEffect(() => {
    if (pickedStep) stopFollowing()
  }, [pickedStep])

  const follow = useVisit((visit) => visit.follow)
  const { column, row } = (selection && layout.laneOf.get(selection.branch.id)?.tip) ?? {}
  useEffect(() => {
    if (follow && camera.ready && column !== undefined && row !== undefined)
      camera.show({ column, row }, FOLLOWED_HEIGHT)
  }, [follow, camera, column, row])
}

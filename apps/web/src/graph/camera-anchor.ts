import type { RunId } from '@anabranch/core'
import { useCallback, useLayoutEffect, useRef } from 'react'
import { anchorsIn, saveAnchor, savedAnchor } from './anchor.ts'
import type { Camera } from './camera.ts'
import type { Scene } from './scene.ts'
import { useVisit } from './visit.ts'

/** A tip moves with each new step, so the node above it stands in for it. */
function selectedStep({ layout, selection }: Scene) {
  if (!selection?.following) return selection?.step.id
  const lane = layout.laneOf.get(selection.branch.id)
  return (lane?.nodes.at(-1) ?? lane?.origin)?.steps.at(-1)?.id
}

/** Keeps a step where it is on the screen while folds, filters and widths change. Gives a function that saves the place. */
export function useCameraAnchor(run: RunId, scene: Scene, camera: Camera): () => void {
  const shown = useRef<Scene>(null)

  useLayoutEffect(() => {
    if (!camera.ready) return
    const before = shown.current
    const { layout } = scene
    shown.current = scene
    if (before?.layout === layout) return
    const { held } = useVisit.getState()
    if (held) useVisit.setState({ held: null })
    const anchors = before
      ? anchorsIn(before.layout, camera.frame(), [held, selectedStep(before)])
      : [savedAnchor(run) ?? []].flat()
    for (const anchor of anchors) {
      const [from, to] = [before?.layout.nodeOf.get(anchor.step), layout.nodeOf.get(anchor.step)]
      if (!to) continue
      const isStill = from?.row === to.row && from.left === to.left && from.width === to.width
      if (!isStill)
        camera.hold(
          to,
          anchor,
          layout,
          !before || anchor.step === held || anchor.step === selectedStep(before),
        )
      return
    }
    // All that was in view has gone, as when its branch is archived.
    if (anchors.length > 0 && scene.selected) camera.show(scene.selected, undefined, false)
  }, [run, scene, camera])

  return useCallback(() => {
    const [anchor] = shown.current ? anchorsIn(shown.current.layout, camera.frame(), []) : []
    if (anchor) saveAnchor(run, anchor)
  }, [run, camera])
}

import type { BranchId } from '@anabranch/core'
import {
  BrushCleaning,
  ChevronsDownUp,
  ChevronsUpDown,
  CircleX,
  Crosshair,
  Eye,
  List,
  Map as MapIcon,
  Maximize,
  MoveHorizontal,
  Pencil,
} from 'lucide-react'
import { idsOf } from '../data/run-graph.ts'
import { type Command, useCommands } from '../state/commands.ts'
import { currentGraph, shownBranches } from '../state/open-run.ts'
import { usePreferences } from '../state/preferences.ts'
import { currentSelection } from '../state/selection.ts'
import { setStepFilter } from '../state/step-filter.ts'
import { selectBranch, selectStep } from '../state/view.ts'
import { showToast } from '../ui/toasts.ts'
import { type Camera, stopFollowing } from './camera.ts'
import { focusSelected, graphHasKeys, selectedCell, tipHeight } from './focus.ts'
import { type Direction, type LanePosition, neighbourOf } from './navigation.ts'
import { latestStepTime, saveLaneOrder, saveWideLane } from './saved-view.ts'
import type { Scene } from './scene.ts'
import { foldUntil, shareWidth, useVisit } from './visit.ts'

export const ZOOM_STEP = 1.25

export const toggleFollow = () => useVisit.setState((visit) => ({ follow: !visit.follow }))
export const toggleMinimap = () => usePreferences.setState(({ minimap }) => ({ minimap: !minimap }))

function foldAll(): void {
  const graph = currentGraph()
  if (graph) foldUntil(latestStepTime(graph))
}

/** Puts each fork beside its parent, and folds what is long. */
export function tidy(): void {
  const graph = currentGraph()
  if (!graph) return
  saveLaneOrder(graph.run.id, idsOf(shownBranches()))
  shareWidth(graph)
  foldAll()
  showToast('Forks now lie beside their parents, and long stretches are folded.')
}

/** Makes one lane wide. With null, they share alike. */
export function widen(branch: BranchId | null): void {
  const graph = currentGraph()
  if (!graph) return
  saveWideLane(graph.run.id, branch)
  shareWidth(graph)
}

export function goTo({ lane, node }: LanePosition, camera: Camera): void {
  stopFollowing()
  if (node) selectStep((node.steps.at(-1) ?? node.step).id, { replace: true })
  else selectBranch(lane.branch.id, { replace: true })
  camera.show(node ?? lane.tip, node ? undefined : tipHeight(lane.branch.id))
  focusSelected()
}

const ARROWS: Record<Direction, string> = {
  Up: 'Previous step',
  Down: 'Next step',
  Left: 'Lane to the left',
  Right: 'Lane to the right',
}

export function useGraphCommands({ layout, wide, selection }: Scene, camera: Camera): void {
  const showCalls = usePreferences((preferences) => preferences.showCalls)
  const arrows = Object.entries(ARROWS).map(
    ([direction, title]): Command => ({
      title,
      keys: `Arrow${direction}`,
      unlisted: true,
      when: graphHasKeys,
      run() {
        const cell = selectedCell(layout, currentSelection()) ?? layout.lanes[0]?.tip
        const position = cell && neighbourOf(layout, cell, direction as Direction)
        if (position) goTo(position, camera)
      },
    }),
  )
  useCommands([
    ...arrows,
    { title: 'Zoom in', keys: '+', unlisted: true, run: () => camera.zoomBy(ZOOM_STEP) },
    { title: 'Zoom out', keys: '-', unlisted: true, run: () => camera.zoomBy(1 / ZOOM_STEP) },
    { title: 'Fit the graph', keys: '0', icon: Maximize, run: () => camera.fit(layout) },
    { title: 'Follow the selected branch', keys: 'L', icon: Crosshair, run: toggleFollow },
    { title: 'Tidy the lanes', keys: 'T', icon: BrushCleaning, run: tidy },
    { title: 'Fold long stretches', keys: '[', icon: ChevronsDownUp, run: foldAll },
    { title: 'Open all folds', keys: ']', icon: ChevronsUpDown, run: () => foldUntil(-Infinity) },
    {
      title: 'Widen or narrow the lane',
      keys: 'E',
      icon: MoveHorizontal,
      run: () => selection && widen(selection.branch.id === wide ? null : selection.branch.id),
    },
    { title: 'Show only edits', icon: Pencil, run: () => setStepFilter({ kind: 'edits' }) },
    { title: 'Show only failures', icon: CircleX, run: () => setStepFilter({ kind: 'failures' }) },
    { title: 'Show all steps', icon: List, run: () => setStepFilter({ kind: 'all' }) },
    { title: 'Show or hide the minimap', icon: MapIcon, run: toggleMinimap },
    {
      title: `${showCalls ? 'Hide' : 'Show'} replies that only call a tool`,
      icon: Eye,
      run: () => usePreferences.setState({ showCalls: !showCalls }),
    },
  ])
}

import type { Branch, Run, Step } from '@anabranch/core'
import { create } from 'zustand'

/** The frame's dialogs. One is open at a time. */
export type Overlay =
  | { kind: 'palette' | 'help' | 'storage' }
  | { kind: 'options' | 'rename-run' | 'delete-run'; run: Run }
  | { kind: 'rename-branch' | 'delete-branch'; branch: Branch }
  | { kind: 'rename-step'; step: Step }

export const useOverlay = create<Overlay | null>(() => null)

export const openOverlay = (overlay: Overlay) => useOverlay.setState(overlay, true)
export const closeOverlay = () => useOverlay.setState(null, true)

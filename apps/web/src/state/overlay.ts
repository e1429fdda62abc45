import type { Branch, BranchId, Run, Step, StepId } from '@anabranch/core'
import { create } from 'zustand'

/** The shell's dialogs. One is open at a time. */
export type Overlay =
  | { kind: 'palette' | 'help' | 'storage' }
  | { kind: 'options' | 'rename-run' | 'delete-run'; run: Run }
  | { kind: 'rename-branch' | 'delete-branch' | 'open-folder'; branch: Branch }
  | { kind: 'rename-step'; step: Step }
  | { kind: 'exec'; steps: readonly (StepId | BranchId)[] }

export const useOverlay = create<Overlay | null>(() => null)

export const openOverlay = (overlay: Overlay) => useOverlay.setState(overlay, true)
export const closeOverlay = () => useOverlay.setState(null, true)

/** `steps` may name branches, for their heads. */
export const askForCommand = (steps: readonly (StepId | BranchId)[]) => openOverlay({ kind: 'exec', steps })
export const openInEditor = (branch: Branch) => openOverlay({ kind: 'open-folder', branch })

/** Closes a dialog that needs its run on screen. */
export function closeRunOverlay(): void {
  const kind = useOverlay.getState()?.kind
  if (kind === 'exec' || kind === 'open-folder') closeOverlay()
}

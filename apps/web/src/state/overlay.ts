import type { Branch, BranchId, ConnectionInput, Run, Step, StepId } from '@anabranch/core'
import { create } from 'zustand'
import type { Selection } from './selection.ts'

export interface SettingsPage {
  tab: 'server' | 'prices'
  /** Left out, the default model's. */
  provider?: ConnectionInput['provider']
  /** Whose price to show. Left out, the default model's. */
  model?: string
}

/** The shell's dialogs. One is open at a time. */
export type Overlay =
  | { kind: 'palette' | 'help' | 'storage' }
  | ({ kind: 'settings' } & SettingsPage)
  | { kind: 'options' | 'rename-run' | 'delete-run'; run: Run }
  | { kind: 'rename-branch' | 'delete-branch' | 'open-folder'; branch: Branch }
  | { kind: 'use' | 'update'; branch: BranchId }
  | { kind: 'services'; branch: BranchId; service: string }
  | ({ kind: 'onboard' } & Selection)
  | { kind: 'rename-step'; step: Step }
  | { kind: 'exec'; steps: readonly (StepId | BranchId)[] }

export const useOverlay = create<Overlay | null>(() => null)

export const openOverlay = (overlay: Overlay) => useOverlay.setState(overlay, true)
export const closeOverlay = () => useOverlay.setState(null, true)

/** `steps` may name branches, for their heads. */
export const askForCommand = (steps: readonly (StepId | BranchId)[]) => openOverlay({ kind: 'exec', steps })
export const openInEditor = (branch: Branch) => openOverlay({ kind: 'open-folder', branch })
export const openUseThis = (branch: BranchId) => openOverlay({ kind: 'use', branch })
export const openUpdate = (branch: BranchId) => openOverlay({ kind: 'update', branch })
export const showSettings = (page: SettingsPage) => openOverlay({ kind: 'settings', ...page })
export const openSettings = () => showSettings({ tab: 'server' })

const NEEDS_RUN: readonly Overlay['kind'][] = ['exec', 'onboard', 'open-folder', 'services', 'use', 'update']

/** Closes a dialog that needs its run on screen. */
export function closeRunOverlay(): void {
  if (NEEDS_RUN.some((kind) => kind === useOverlay.getState()?.kind)) closeOverlay()
}

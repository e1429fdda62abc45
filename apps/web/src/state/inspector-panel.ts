import { create } from 'zustand'

const TABS = ['transcript', 'changes', 'files', 'preview', 'terminal', 'request'] as const
const SCOPES = ['parent', 'fork', 'start'] as const

export type Tab = (typeof TABS)[number]
export type Scope = (typeof SCOPES)[number]

interface Panel {
  tab: Tab
  /** What Changes compares with. Left out, a step shows its own changes and a tip its branch's. */
  scope?: Scope
  /** The file that is open under Files. */
  file?: string
  /** Shows the lines of a file that could be rendered. */
  source?: boolean
  /** Counts the messages sent, each of which brings the transcript back to its end. */
  sent: number
}

/** The part that is in the address. */
export type PanelAddress = Pick<Panel, 'tab' | 'scope' | 'file'>

export const panelIn = (fragment: URLSearchParams): PanelAddress => ({
  tab: TABS.find((tab) => tab === fragment.get('tab')) ?? 'transcript',
  scope: SCOPES.find((scope) => scope === fragment.get('scope')),
  file: fragment.get('file') ?? undefined,
})

/** It stays as the selection moves, so that one can step through a file's history. */
export const usePanel = create<Panel>(() => ({ tab: 'transcript', sent: 0 }))

/** Replaces what the panel shows. The control that asked goes with it, so the panel takes the focus. */
export function switchPanel(change: Partial<Panel>): void {
  document.activeElement?.closest<HTMLElement>('[role=tabpanel]')?.focus()
  usePanel.setState(change)
}

export const openFile = (file: string) => switchPanel({ tab: 'files', file })

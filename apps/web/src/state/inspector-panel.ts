import { create } from 'zustand'

export type Tab = 'transcript' | 'changes' | 'files' | 'preview' | 'terminal' | 'request'
export type Scope = 'parent' | 'fork' | 'start'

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

/** It stays as the selection moves, so that one can step through a file's history. */
export const usePanel = create<Panel>(() => ({ tab: 'transcript', sent: 0 }))

/** Replaces what the panel shows. The control that asked goes with it, so the panel takes the focus. */
export function switchPanel(change: Partial<Panel>): void {
  document.activeElement?.closest<HTMLElement>('[role=tabpanel]')?.focus()
  usePanel.setState(change)
}

export const openFile = (file: string) => switchPanel({ tab: 'files', file })

import { create } from 'zustand'

export type Tab = 'transcript' | 'changes' | 'files' | 'request'
export type Scope = 'parent' | 'fork' | 'start'

interface Panel {
  tab: Tab
  /** What Changes compares with. Left out, a step shows its own changes and a tip its branch's. */
  scope?: Scope
  /** The file that is open under Files. */
  file?: string
}

/** It stays as the selection moves, so that one can step through a file's history. */
export const usePanel = create<Panel>(() => ({ tab: 'transcript' }))

export const openFile = (file: string) => usePanel.setState({ tab: 'files', file })

import { create } from 'zustand'
import { useComposerRequest } from './composer-request.ts'

export type Pane = 'graph' | 'inspector'

/** The pane that is shown when the window is too narrow for both. */
export const usePane = create<Pane>(() => 'graph')

export const showPane = (pane: Pane) => usePane.setState(pane, true)
export const showInspector = () => showPane('inspector')

// The composer cannot take the focus while it is hidden.
useComposerRequest.subscribe((request) => request && showInspector())

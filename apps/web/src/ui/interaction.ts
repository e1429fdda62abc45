import { create } from 'zustand'

/** After this long without typing or scrolling, the user counts as idle. */
const PAUSE_MS = 250

/** True while the user types or scrolls, when nothing else should take the browser's time. */
export const useIsInteracting = create<boolean>(() => false)

let pausing: ReturnType<typeof setTimeout> | undefined

function onInteraction(): void {
  useIsInteracting.setState(true, true)
  clearTimeout(pausing)
  pausing = setTimeout(() => useIsInteracting.setState(false, true), PAUSE_MS)
}

for (const type of ['input', 'wheel']) addEventListener(type, onInteraction, { capture: true, passive: true })

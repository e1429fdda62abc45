import { create } from 'zustand'

/** Hands that have been still for this long have paused. */
const PAUSE_MS = 250

/** True while the user types or scrolls, when nothing else should take the browser's time. */
export const useHandsBusy = create<boolean>(() => false)

let pausing: ReturnType<typeof setTimeout> | undefined

function onHandsMove(): void {
  useHandsBusy.setState(true, true)
  clearTimeout(pausing)
  pausing = setTimeout(() => useHandsBusy.setState(false, true), PAUSE_MS)
}

for (const type of ['input', 'wheel']) addEventListener(type, onHandsMove, { capture: true, passive: true })

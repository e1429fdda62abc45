import { useIsInteracting } from './interaction.ts'

/**
 * Spinners that tick together cost one frame between them, however many there are. They hold still
 * while the user types, since any running animation makes a key wait for the next screen refresh.
 */
export function paceSpinners(): void {
  function pace() {
    for (const animation of document.getAnimations()) {
      if (!(animation instanceof CSSAnimation) || animation.animationName !== 'spin') continue
      if (useIsInteracting.getState()) animation.pause()
      else animation.startTime = 0
    }
  }
  addEventListener('animationstart', pace)
  useIsInteracting.subscribe(pace)
}

import { useIsInteracting } from '../ui/interaction.ts'

/** Twenty batches a second read as smooth text. */
const BATCH_MS = 50
const LONGEST_HOLD_MS = 750

/**
 * Gathers items and passes them on in order. While the user types or scrolls it holds them for
 * longer, since drawing a batch takes the time of a frame. It uses timers: animation frames stop in
 * a hidden tab, whose title must still count.
 */
export function inBatches<Item>(apply: (batch: Item[]) => void): (item: Item) => void {
  const batch: Item[] = []
  function passOn(begunAt: number) {
    if (useIsInteracting.getState() && performance.now() - begunAt < LONGEST_HOLD_MS)
      setTimeout(passOn, BATCH_MS, begunAt)
    else apply(batch.splice(0))
  }
  return (item) => {
    if (batch.push(item) === 1) setTimeout(passOn, BATCH_MS, performance.now())
  }
}

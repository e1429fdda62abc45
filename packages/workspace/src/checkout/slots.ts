import { setTimeout as sleep } from 'node:timers/promises'
import { isAtWork, type ProcessTree } from '../shell/process-tree.ts'

const LOOK_MS = 250

/** A command seen idle this many more times than busy gives up its slot: it may be waiting for a queued command. */
const IDLE_LOOKS = 6

export interface Slot {
  /** The command has started. Its slot passes on if it turns out to be idle. */
  watch(processTree: ProcessTree): void
  release(): void
}

export type Slots = ReturnType<typeof commandSlots>

/** Lets so many commands work at once, in the order asked. */
export function commandSlots(count: number) {
  const taken = new Set<Slot>()
  const waiting = new Set<() => void>()

  function newSlot(): Slot {
    async function watch(processTree: ProcessTree) {
      for (let idle = 0; taken.has(slot) && idle < IDLE_LOOKS; ) {
        await sleep(LOOK_MS, undefined, { ref: false })
        if (waiting.size > 0) idle = Math.max(0, idle + ((await isAtWork(processTree)) ? -1 : 1))
      }
    }
    function release() {
      const [next] = waiting
      if (taken.delete(slot)) next?.()
    }
    const slot: Slot = { release, watch: (processTree) => void watch(processTree).then(release, release) }
    taken.add(slot)
    return slot
  }

  /** Null if the signal fired first. */
  function take(signal?: AbortSignal, onQueued?: () => () => void): Promise<Slot | null> {
    return new Promise((resolve) => {
      let endWait: (() => void) | undefined
      const settle = (slot: Slot | null) => {
        endWait?.()
        waiting.delete(admit)
        signal?.removeEventListener('abort', giveUp)
        resolve(slot)
      }
      const admit = () => settle(newSlot())
      const giveUp = () => settle(null)
      if (signal?.aborted) return giveUp()
      if (taken.size < count) return admit()
      endWait = onQueued?.()
      waiting.add(admit)
      signal?.addEventListener('abort', giveUp)
    })
  }

  return { take }
}

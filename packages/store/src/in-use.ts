import type { Hash } from '@anabranch/core'

export type ObjectsInUse = ReturnType<typeof objectsInUse>

/**
 * Work such as a snapshot stores objects, or finds them stored, some time before a step names them.
 * This remembers them for as long as that work may last, so that a collection spares them.
 */
export function objectsInUse() {
  /** In order of last use, each with the latest hold that had begun by then. */
  const used = new Map<Hash, number>()
  const holds = new Set<number>()
  const watchers = new Set<Hash[]>()
  let latest = 0

  /** Objects that are used from now on are spared until the returned function is called. */
  function hold(): () => void {
    const own = ++latest
    holds.add(own)
    return () => {
      holds.delete(own)
      const [oldest = Number.POSITIVE_INFINITY] = holds
      for (const [hash, when] of used) {
        if (when >= oldest) break
        used.delete(hash)
      }
    }
  }

  return {
    note(hash: Hash) {
      if (holds.size === 0) return
      used.delete(hash)
      used.set(hash, latest)
      for (const unseen of watchers) unseen.push(hash)
    },
    hold,
    async during<T>(work: () => T | Promise<T>): Promise<T> {
      const release = hold()
      try {
        return await work()
      } finally {
        release()
      }
    },
    /** `take` gives the objects in use, and after that those used since it was last called. Call it within a hold. */
    watch() {
      const unseen = [...used.keys()]
      watchers.add(unseen)
      return { take: () => unseen.splice(0), stop: () => void watchers.delete(unseen) }
    },
  }
}

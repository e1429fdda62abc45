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

  return {
    note(hash: Hash) {
      if (holds.size === 0) return
      used.delete(hash)
      used.set(hash, latest)
      for (const unseen of watchers) unseen.push(hash)
    },
    /** Objects used while `work` runs are spared until it ends. */
    async during<T>(work: () => T | Promise<T>): Promise<T> {
      const hold = ++latest
      holds.add(hold)
      try {
        return await work()
      } finally {
        holds.delete(hold)
        const [oldest = Number.POSITIVE_INFINITY] = holds
        for (const [hash, when] of used) {
          if (when >= oldest) break
          used.delete(hash)
        }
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

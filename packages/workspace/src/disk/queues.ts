export type Queues = <T>(key: string, work: () => Promise<T>) => Promise<T>

/** Work with the same key runs one at a time, in the order asked. */
export function queues(): Queues {
  const tails = new Map<string, Promise<unknown>>()
  return (key, work) => {
    const result = (tails.get(key) ?? Promise.resolve()).then(work)
    const forget = () => tails.get(key) === tail && tails.delete(key)
    const tail: Promise<unknown> = result.then(forget, forget)
    tails.set(key, tail)
    return result
  }
}

/** Runs `work` on each item, a few at a time. After a failure nothing more starts, and nothing is left running. */
export async function inLanes<T>(items: Iterable<T>, lanes: number, work: (item: T) => Promise<void>) {
  const remaining = items[Symbol.iterator]()
  const failures: unknown[] = []
  const lane = async () => {
    while (failures.length === 0) {
      const next = remaining.next()
      if (next.done) return
      await work(next.value)
    }
  }
  await Promise.all(Array.from({ length: lanes }, () => lane().catch((error) => failures.push(error))))
  if (failures.length > 0) throw failures[0]
}

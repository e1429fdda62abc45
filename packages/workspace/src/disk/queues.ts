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

/** Groups files into jobs that are worth a trip to a worker thread and still small enough to hand over at once. */
export function* inBatches<T>(items: Iterable<T>, sizeOf: (item: T) => number): Generator<T[]> {
  let batch: T[] = []
  let bytes = 0
  for (const item of items) {
    batch.push(item)
    bytes += sizeOf(item)
    if (batch.length < 256 && bytes < 2_000_000) continue
    yield batch
    batch = []
    bytes = 0
  }
  if (batch.length > 0) yield batch
}

import AsyncLock from 'async-lock'
import pLimit from 'p-limit'

export type Queues = <T>(key: string, work: () => Promise<T>) => Promise<T>

/** Work with the same key runs one at a time, in the order asked. */
export function queues(): Queues {
  const lock = new AsyncLock({ maxPending: Infinity })
  return (key, work) => lock.acquire(key, () => work())
}

/** Runs `work` on each item, a few at a time. After a failure nothing more starts, and nothing is left running. */
export async function forEachLimited<T>(
  items: Iterable<T>,
  atOnce: number,
  work: (item: T) => Promise<void>,
) {
  const failures: unknown[] = []
  await pLimit(atOnce).map(items, async (item) => {
    if (failures.length === 0) await work(item).catch((error) => failures.push(error))
  })
  if (failures.length > 0) throw failures[0]
}

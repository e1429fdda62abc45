import { createHash } from 'node:crypto'
import { AnabranchError } from '@anabranch/core'
import { LRUCache } from 'lru-cache'

interface Answer {
  request: string
  output: Promise<unknown>
}

/** Does a request's work once for each `Idempotency-Key`. A repeat gets the first answer, even while that is on its way. */
export function createIdempotencyCache() {
  const answers = new LRUCache<string, Answer>({ max: 1000, ttl: 10 * 60_000 })
  return (key: string, described: unknown, work: () => Promise<unknown>): Promise<unknown> => {
    const request = createHash('sha256').update(JSON.stringify(described)).digest('hex')
    const known = answers.get(key)
    if (known?.request === request) return known.output
    if (known) {
      throw new AnabranchError('key-reused', 'This Idempotency-Key came with another request before.', {
        hint: 'Use a new key for each action, and the same one only to repeat it.',
        kind: 'conflict',
      })
    }
    const output = work()
    answers.set(key, { request, output })
    // What was refused started nothing, and may be tried again.
    output.catch(() => answers.delete(key))
    return output
  }
}

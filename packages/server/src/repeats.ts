import { createHash } from 'node:crypto'
import { AnabranchError } from '@anabranch/core'

const KEPT_MS = 10 * 60_000
const MOST_KEPT = 1000

interface Answer {
  request: string
  output: Promise<unknown>
  at: number
}

/** Does a request's work once for each `Idempotency-Key`. A repeat gets the first answer, even while that is on its way. */
export function answerOnce() {
  const answers = new Map<string, Answer>()
  return (key: string, described: unknown, work: () => Promise<unknown>): Promise<unknown> => {
    for (const [old, { at }] of answers) {
      if (answers.size < MOST_KEPT && Date.now() - at < KEPT_MS) break
      answers.delete(old)
    }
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
    answers.set(key, { request, output, at: Date.now() })
    // What was refused started nothing, and may be tried again.
    output.catch(() => answers.delete(key))
    return output
  }
}

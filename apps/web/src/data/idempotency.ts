import type { Client } from '@anabranch/client'
import type { Routes } from '@anabranch/core'

/** Every route by which the explorer starts work that a repeat would start again. */
const STARTS_WORK: ReadonlySet<string> = new Set<keyof Routes>([
  'POST /runs',
  'POST /demo',
  'POST /steps/:step/forks',
  'POST /steps/:step/rewrite',
  'POST /steps/:step/edit',
  'POST /steps/:step/onboarding',
  'POST /branches/:branch/send',
  'POST /branches/:branch/retry',
  'POST /branches/:branch/compact',
  'POST /judgements',
  'POST /combinations',
  'POST /merges/:merge/proposal',
  'POST /merges/:merge/mend',
])

/** For this long after its answer, the same request is still the same action. */
const REPEAT_MS = 1000

/** Gives the repeats of an action one idempotency key, for which the server does the work once. */
export function withIdempotencyKeys(client: Client): Client {
  const call = client.call as (route: string, input?: object) => Promise<never>
  const keys = new Map<string, string>()
  return {
    address: client.address,
    async call(route: string, input?: unknown) {
      if (!STARTS_WORK.has(route)) return call(route, input as object)
      const action = JSON.stringify([route, input])
      const idempotencyKey = keys.get(action) ?? crypto.randomUUID()
      keys.set(action, idempotencyKey)
      // After a failure the key stays, since only the answer may have been lost.
      const output = await call(route, { ...(input as object), idempotencyKey })
      setTimeout(() => keys.get(action) === idempotencyKey && keys.delete(action), REPEAT_MS)
      return output
    },
  }
}

import { AnabranchError } from '@anabranch/core'

export async function parallel<T>(thunks: readonly (() => T)[]): Promise<Awaited<T>[]> {
  const stray = thunks.findIndex((thunk) => typeof thunk !== 'function')
  if (stray >= 0) {
    throw new AnabranchError('not-a-thunk', `Item ${stray} of parallel() is not a function.`, {
      hint: 'Write `() => base.fork(…)`, not `base.fork(…)`.',
    })
  }
  const outcomes = await Promise.allSettled(thunks.map(async (thunk) => thunk()))
  return outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason
    return outcome.value
  })
}

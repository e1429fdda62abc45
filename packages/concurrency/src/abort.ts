/** Stops waiting when the signal fires. The work itself goes on. */
export function unlessAborted<T>(working: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = () => reject(signal?.reason)
    if (signal?.aborted) onAbort()
    signal?.addEventListener('abort', onAbort)
    working.then(resolve, reject).finally(() => signal?.removeEventListener('abort', onAbort))
  })
}

import { create } from 'zustand'

/** `stale`: the server does not know this tab's token. */
export const useConnection = create<'connecting' | 'live' | 'lost' | 'stale'>(() => 'connecting')

/** Resolves once the event stream has started, or has failed to. */
export function streamTried(): Promise<void> {
  return new Promise((resolve) => {
    if (useConnection.getState() !== 'connecting') return resolve()
    const stop = useConnection.subscribe(() => {
      stop()
      resolve()
    })
  })
}

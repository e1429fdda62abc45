import { create } from 'zustand'
import { persist } from 'zustand/middleware'

/** A store that this browser keeps under `name`, and that follows what other tabs write to it. */
export function createShared<State>(name: string, initial: State) {
  const store = create<State>()(persist(() => initial, { name }))
  addEventListener('storage', ({ key }) => key === name && store.persist.rehydrate())
  return store
}

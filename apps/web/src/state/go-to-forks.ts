import type { Branch, BranchId } from '@anabranch/core'
import { create } from 'zustand'
import { queryClient } from '../data/queries.ts'
import { currentGraph } from './open-run.ts'
import { openCompare, selectBranch, useView } from './view.ts'

/** The last of the forks just made. The camera keeps it in view with the first, until the view changes. */
export const useLastFork = create<BranchId | undefined>(() => undefined)
useView.subscribe(() => useLastFork.setState(undefined, true))

/** Goes to new forks once the graph has them, unless the user has gone elsewhere by then. */
export function goToForks(forks: readonly Branch[], { compare = false } = {}): void {
  const [first] = forks
  const view = useView.getState()
  if (!first || view.run !== first.run) return
  const stop = queryClient.getQueryCache().subscribe(arrive)
  arrive()

  function arrive() {
    if (!first || useView.getState() !== view) return stop()
    if (!forks.every(({ id }) => currentGraph()?.branches.has(id))) return
    stop()
    selectBranch(first.id, { reveal: true })
    useLastFork.setState(forks.at(-1)?.id, true)
    if (compare) openCompare(forks.map(({ id }) => id))
  }
}

import type { Branch } from '@anabranch/core'
import { queryClient } from '../data/queries.ts'
import { currentGraph } from './open-run.ts'
import { openCompare, selectBranch, useView } from './view.ts'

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
    if (compare) openCompare(forks.map(({ id }) => id))
  }
}

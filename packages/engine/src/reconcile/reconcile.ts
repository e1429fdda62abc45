import { bindAll, type Needs } from '@anabranch/graph'
import { combineBranches } from './combine.ts'
import { forkAtForkPoint } from './fork-point.ts'
import { findOverlaps, mergePairs } from './overlaps.ts'

export type ReconcileDeps = Needs<'closing' | 'launcher'>

export type Reconcile = ReturnType<typeof createReconcile>

/** For branches that went different ways: where they overlap, and one version of them all. */
export const createReconcile = (deps: ReconcileDeps) => ({
  ...bindAll(deps, { combineBranches, forkAtForkPoint, findOverlaps, mergePairs }),
  close() {},
})

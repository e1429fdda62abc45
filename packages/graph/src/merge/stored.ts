import { isDeepStrictEqual } from 'node:util'
import { AnabranchError, type BranchId, type Merge, type RunId } from '@anabranch/core'
import type { MergeRecord } from '@anabranch/store'
import type { Records } from '../record/records.ts'
import { onlyMatch } from '../record/resolve.ts'
import { titleOf } from './sides.ts'

type Sides = Pick<MergeRecord, 'target' | 'sources'>

export const resolveMerge = ({ store: { merges } }: Records, given: string) =>
  merges.find(onlyMatch('merge', given, merges.idsStartingWith(given))) as MergeRecord

const hasAllSides = ({ store }: Records, merge: MergeRecord) =>
  [merge.target, ...merge.sources.map(({ branch }) => branch)].every(
    (id) => store.branches.find(id)?.hidden === false,
  )

export function resolvePending(records: Records, given: string): MergeRecord {
  const merge = resolveMerge(records, given)
  if (merge.landed) {
    throw new AnabranchError('merge-landed', `Merge ${merge.id} has already landed.`, {
      hint: 'To decide differently, undo it and merge again with --hold.',
      kind: 'conflict',
    })
  }
  if (hasAllSides(records, merge)) return merge
  throw new AnabranchError(
    'side-gone',
    `A branch of merge ${merge.id} was deleted, or its fork was undone.`,
    {
      hint: 'Redo the fork, or start a new merge without that branch.',
      kind: 'conflict',
    },
  )
}

export const pendingIn = (records: Records, run: RunId) =>
  records.store.merges.pending(run).filter((merge) => hasAllSides(records, merge))

export const listPendingMerges = (records: Records, run: RunId) =>
  pendingIn(records, run).map((merge) => ({
    id: merge.id,
    target: merge.target,
    title: titleOf(records, merge),
  }))

/** Reads and writes with no wait between, so that two changes at once both count. */
export function updatePending(
  records: Records,
  given: string,
  change: (merge: MergeRecord) => MergeRecord,
): MergeRecord {
  const merge = change(resolvePending(records, given))
  records.store.merges.put(merge)
  return merge
}

const picksOf = (sources: MergeRecord['sources']) => sources.map(({ branch, paths }) => [branch, paths])

/** The same branches and picks into the same target, whatever their heads. */
export const hasSameSides = (one: Sides, other: Sides) =>
  one.target === other.target && isDeepStrictEqual(picksOf(one.sources), picksOf(other.sources))

/** Merges of these sides that had resolutions and were undone, oldest first. */
export const undoneLike = (records: Records, merge: Sides & Pick<MergeRecord, 'run'>) =>
  records.store.merges
    .resolvedInto(merge)
    .filter(
      (other) =>
        hasSameSides(merge, other) && other.landed && viewLanded(records, other.landed).state === 'undone',
    )

/** A landed merge as it stands now: its check may have run since, or it may have been undone. */
export function viewLanded({ store, history }: Records, landed: Merge): Merge {
  const step = landed.step && store.steps.get(landed.step)
  const branch = store.branches.find(landed.branch as BranchId)
  if (!step) return landed
  const stands =
    !branch || (!branch.hidden && history.path(branch.head)[step.depth - 1]?.record.id === step.id)
  return { ...landed, state: stands ? 'landed' : 'undone', check: store.checks.ofStep(step)[0] ?? null }
}

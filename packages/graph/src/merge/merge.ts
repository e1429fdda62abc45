import { isDeepStrictEqual } from 'node:util'
import {
  AnabranchError,
  hasFiles,
  type Merge,
  type MergeLanding,
  newMergeId,
  type Origin,
  type StartMerge,
} from '@anabranch/core'
import type { MergeRecord } from '@anabranch/store'
import type { Kernel } from '../kernel/kernel.ts'
import type { Records } from '../record/records.ts'
import { resolveBranch } from '../record/resolve.ts'
import { prepareChoices } from './choices.ts'
import { type ComputedMerge, computeMerge } from './compute.ts'
import { appendMerge, checkMerge, makeReady } from './land.ts'
import { viewSegment } from './segments.ts'
import { nameOf, pinSources } from './sides.ts'
import { hasSameSides, pendingIn, resolvePending, undoneLike } from './stored.ts'

const NO_RULES = {
  newBranch: false,
  label: null,
  prefer: null,
  takeAll: false,
  byLine: false,
  requireCheck: false,
}

export interface MergeCaller {
  origin?: Origin
  /** Gives up waiting for a running target. */
  signal?: AbortSignal
  /** Says whether a clean merge's required check has passed. Without it, such a merge stays pending. */
  passesCheck?(merge: ComputedMerge): Promise<boolean>
}

/** A source that has moved is pinned anew. What was decided holds for the conflicts that are still the same. */
const repinned = (pending: MergeRecord, sources: MergeRecord['sources']): MergeRecord => ({
  ...pending,
  sources: sources.map(
    (source) =>
      pending.sources.find(({ branch, head }) => branch === source.branch && head === source.head) ?? source,
  ),
})

/** Asking again for a merge that is pending takes that one up. One that was undone gives its resolutions. */
export async function planMerge(kernel: Kernel, given: string, request: StartMerge, signal?: AbortSignal) {
  const target = resolveBranch(kernel, given)
  const sources = pinSources(kernel, target, request.sources)
  if (!hasFiles(kernel.store.steps.get(target.head))) {
    throw new AnabranchError(
      'imported-target',
      `${nameOf(target)} ends in an imported step, which holds no files.`,
      {
        hint: 'Send it a prompt or fork it first, then merge into that.',
      },
    )
  }
  const sides = { run: target.run, target: target.id, sources }
  const pending = pendingIn(kernel, target.run).findLast((merge) => hasSameSides(merge, sides))
  // A rule is a new decision, which earlier resolutions would overrule.
  const undone = pending || request.prefer || request.takeAll ? undefined : undoneLike(kernel, sides).at(-1)
  const record: MergeRecord = pending
    ? repinned(pending, sources)
    : {
        id: newMergeId(),
        ...sides,
        newBranch: false,
        label: null,
        knowledge: 'results',
        text: null,
        prefer: null,
        resolutions: undone?.resolutions ?? [],
        proposal: null,
        landed: null,
      }
  // A merge that may land at once uses only this request's options, and none from an earlier request.
  const asked = request.hold ? record : { ...record, ...NO_RULES }
  const choose = await prepareChoices(kernel, record, request, signal)
  const computed = await computeMerge(kernel, choose(asked))
  checkHasCheck(computed)
  return { computed, stored: pending ?? null }
}

function checkHasCheck({ record, view }: ComputedMerge) {
  if (!record.requireCheck || view.checkCommand !== null) return
  throw new AnabranchError('no-check', 'The target has no check command to require.', {
    hint: 'Give its run or its branch one, such as `--check "npm test"`.',
  })
}

function checkExpected({ view }: ComputedMerge, expected: string | undefined) {
  if (expected === undefined || expected === view.outcome) return
  throw new AnabranchError('merge-changed', 'The outcome of this merge has changed since it was reviewed.', {
    hint: 'A branch has moved meanwhile. Review the merge again.',
    kind: 'conflict',
  })
}

/** `stored` is the record as it was read, so that a merge that has landed or changed meanwhile is not overwritten. */
function checkUntouched(records: Records, { id }: MergeRecord, stored: MergeRecord | null) {
  if (!stored || isDeepStrictEqual(resolvePending(records, id), stored)) return
  throw new AnabranchError('merge-changed', 'This merge was changed elsewhere meanwhile.', {
    hint: 'Review it again.',
    kind: 'conflict',
  })
}

/** Stores a merge that cannot land yet, and forgets one that has nothing left to bring. */
export function storePending(
  records: Records,
  { record, view }: ComputedMerge,
  stored: MergeRecord | null,
): Merge {
  checkUntouched(records, record, stored)
  if (view.state === 'up-to-date') {
    if (stored) records.store.merges.remove(record)
  } else if (!isDeepStrictEqual(record, stored)) records.store.merges.put(record)
  return view
}

export const canLand = ({ view }: ComputedMerge) => view.state === 'pending' && view.tree !== null

/**
 * Lands between two of the target's model calls. If it has moved by then, the merge is worked out again.
 * Returns the merge as it was last worked out. Its view says whether it has landed or is pending.
 */
export async function landIfClean(
  kernel: Kernel,
  first: ComputedMerge,
  stored: MergeRecord | null,
  landing: MergeLanding,
  { origin = 'person', signal, passesCheck }: MergeCaller = {},
): Promise<ComputedMerge> {
  checkExpected(first, landing.expect)
  checkHasCheck(first)
  const { record } = first
  const mayLand = async (merge: ComputedMerge) =>
    canLand(merge) && (!record.requireCheck || (await passesCheck?.(merge)))
  let merge = first
  const land = async () => {
    if (resolveBranch(kernel, record.target).head !== first.head.id)
      merge = await computeMerge(kernel, record)
    checkExpected(merge, landing.expect)
    if (!(await mayLand(merge))) return undefined
    signal?.throwIfAborted()
    const ready = await makeReady(kernel, merge, origin, landing.environment)
    // An install may take longer than the client's timeout, and the merge could then never land.
    if (!ready.setup) signal?.throwIfAborted()
    checkUntouched(kernel, record, stored)
    return appendMerge(kernel, ready)
  }
  // The target goes on while the check runs. It waits for a second run only if its files have changed meanwhile.
  const landed =
    (await mayLand(first)) &&
    (await (record.newBranch ? land() : kernel.scheduler.withLock(record.target, land)))
  return { ...merge, view: landed || storePending(kernel, merge, stored) }
}

/** For a branch that merges into itself from its own call, and so cannot wait for its own lock. */
export async function prepareMerge(kernel: Kernel, target: string, request: StartMerge) {
  const { computed } = await planMerge(kernel, target, request)
  const segmentsOf = (path: string) =>
    computed.files.conflicts.find((each) => each.path === path)?.segments?.map(viewSegment)
  if (!canLand(computed)) return { merge: computed.view, segmentsOf }
  const ready = await makeReady(kernel, computed, 'agent')
  function land() {
    const landed = appendMerge(kernel, ready)
    // Once the transaction that this runs in has committed.
    queueMicrotask(() => void checkMerge(kernel, landed).catch(console.error))
  }
  return { merge: computed.view, land }
}

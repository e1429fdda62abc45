import { isDeepStrictEqual } from 'node:util'
import {
  AnabranchError,
  type Hash,
  hasFiles,
  type Merge,
  type MergeChoices,
  type MergeLanding,
  type MergeTrial,
  newMergeId,
  type ObjectStore,
  type Origin,
  type StartMerge,
  type TryMerge,
} from '@anabranch/core'
import type { MergeRecord } from '@anabranch/store'
import { withOptions } from '../branches/create.ts'
import type { Kernel } from '../kernel/kernel.ts'
import type { Records } from '../record/records.ts'
import { resolveBranch } from '../record/resolve.ts'
import { prepareChoices } from './choices.ts'
import { type ComputedMerge, computeMerge } from './compute.ts'
import { appendMerge, checkMerge, makeReady } from './land.ts'
import { viewSegment } from './segments.ts'
import { nameOf, pinSources } from './sides.ts'
import {
  archiveProposal,
  hasSameSides,
  pendingIn,
  resolveMerge,
  resolvePending,
  undoneLike,
  updatePending,
  viewLanded,
} from './stored.ts'
import { startTrial, stopTrial, trialOf, viewWithTrial } from './trial.ts'

const NO_RULES = {
  newBranch: false,
  label: null,
  prefer: null,
  takeAll: false,
  byLine: false,
  requireCheck: false,
}

interface Caller {
  origin?: Origin
  /** Gives up waiting for a running target. */
  signal?: AbortSignal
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
async function planMerge(kernel: Kernel, given: string, request: StartMerge, signal?: AbortSignal) {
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
function storePending(records: Records, { record, view }: ComputedMerge, stored: MergeRecord | null): Merge {
  checkUntouched(records, record, stored)
  if (view.state === 'up-to-date') {
    if (stored) records.store.merges.remove(record)
  } else if (!isDeepStrictEqual(record, stored)) records.store.merges.put(record)
  return view
}

const canLand = ({ view }: ComputedMerge) => view.state === 'pending' && view.tree !== null

/** A failure may have had a cause outside the files, so asking again runs the commands again. */
const hasFailed = ({ state }: MergeTrial) => state === 'failed'

/** Whether the merge may land as far as its check goes. */
async function passesIfRequired(
  kernel: Kernel,
  merge: ComputedMerge,
  { environment, awaitCheck }: MergeLanding,
) {
  if (!merge.record.requireCheck) return true
  const trial = startTrial(kernel, merge, { environment, repeats: hasFailed })
  if (awaitCheck !== false) await trial.judged
  return trial.view.state === 'passed'
}

/** Lands between two of the target's model calls. If it has moved by then, the merge is worked out again. */
export async function landIfClean(
  kernel: Kernel,
  first: ComputedMerge,
  stored: MergeRecord | null,
  landing: MergeLanding,
  { origin = 'person', signal }: Caller = {},
): Promise<Merge> {
  checkExpected(first, landing.expect)
  checkHasCheck(first)
  if (!canLand(first)) return storePending(kernel, first, stored)
  const { record } = first
  let merge = first
  const land = async () => {
    if (resolveBranch(kernel, record.target).head !== first.head.id)
      merge = await computeMerge(kernel, record)
    checkExpected(merge, landing.expect)
    if (!canLand(merge) || !(await passesIfRequired(kernel, merge, landing))) return undefined
    signal?.throwIfAborted()
    const ready = await makeReady(kernel, merge, origin, landing.environment)
    // An install may take longer than the client's timeout, and the merge could then never land.
    if (!ready.setup) signal?.throwIfAborted()
    checkUntouched(kernel, record, stored)
    return appendMerge(kernel, ready)
  }
  // The target goes on while the check runs. It waits for a second run only if its files have changed meanwhile.
  const landed =
    (await passesIfRequired(kernel, first, landing)) &&
    (await (record.newBranch ? land() : kernel.scheduler.withLock(record.target, land)))
  if (landed) return checkMerge(kernel, landed, landing)
  storePending(kernel, merge, stored)
  if (landing.awaitCheck !== false) await trialOf(kernel, merge)?.done
  return viewWithTrial(kernel, merge)
}

async function preview(kernel: Kernel, merge: ComputedMerge, isStored: boolean, { environment }: StartMerge) {
  if (merge.view.state !== 'pending') return merge.view
  if (merge.record.requireCheck && canLand(merge))
    await startTrial(kernel, merge, { environment, repeats: hasFailed }).done
  const view: Merge = { ...viewWithTrial(kernel, merge), state: 'preview' }
  if (!isStored) stopTrial(kernel, merge.record.id)
  return view
}

/** Merges into a branch. With conflicts the merge stays pending, and the target stays as it is. */
export async function mergeBranches(
  kernel: Kernel,
  target: string,
  request: StartMerge,
  caller: Caller = {},
): Promise<Merge> {
  const { computed, stored } = await planMerge(kernel, target, request, caller.signal)
  if (request.dryRun) return preview(kernel, computed, stored !== null, request)
  return request.hold
    ? storePending(kernel, computed, stored)
    : landIfClean(kernel, computed, stored, request, caller)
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

export async function getMerge(kernel: Kernel, given: string): Promise<Merge> {
  const { landed } = resolveMerge(kernel, given)
  return landed
    ? viewLanded(kernel, landed)
    : viewWithTrial(kernel, await computeMerge(kernel, resolvePending(kernel, given)))
}

/** The trees before and after a merge, landed or pending, with the objects that hold them. */
export async function treesOfMerge(kernel: Kernel, given: string): Promise<[ObjectStore, Hash, Hash]> {
  const { steps, objects } = kernel.store
  const landedOn = resolveMerge(kernel, given).landed?.step
  const step = landedOn && steps.get(landedOn)
  if (step?.parent) return [objects, steps.get(step.parent).tree, step.tree]
  const merge = await computeMerge(kernel, resolvePending(kernel, given))
  return [merge.objects, merge.head.tree, merge.files.draft]
}

export async function changeMerge(
  kernel: Kernel,
  given: string,
  choices: MergeChoices,
  signal?: AbortSignal,
): Promise<Merge> {
  const choose = await prepareChoices(kernel, resolvePending(kernel, given), choices, signal)
  return viewWithTrial(kernel, await computeMerge(kernel, updatePending(kernel, given, choose)))
}

/** Starts the setup command and the check on the merged files, if it has any to run and no conflict. */
export async function tryMerge(
  kernel: Kernel,
  given: string,
  { again, environment }: TryMerge,
): Promise<Merge> {
  const merge = await computeMerge(kernel, resolvePending(kernel, given))
  const { checkCommand, setupCommand } = merge.view
  if (canLand(merge) && (checkCommand || setupCommand)) {
    // It may have landed or been abandoned while it was worked out.
    resolvePending(kernel, given)
    startTrial(kernel, merge, { environment, repeats: () => Boolean(again) })
    kernel.store.events.changed('merges', merge.record.run)
  }
  return viewWithTrial(kernel, merge)
}

export async function landMerge(kernel: Kernel, given: string, landing: MergeLanding, caller: Caller = {}) {
  const stored = resolvePending(kernel, given)
  const record = withOptions(stored, { requireCheck: landing.requireCheck })
  return landIfClean(kernel, await computeMerge(kernel, record), stored, landing, caller)
}

export async function abandonMerge(kernel: Kernel, given: string): Promise<void> {
  const found = resolveMerge(kernel, given)
  const merge = found.landed ? resolvePending(kernel, given) : found
  kernel.store.merges.remove(merge)
  stopTrial(kernel, merge.id)
  for (const undone of undoneLike(kernel, merge)) kernel.store.merges.put({ ...undone, resolutions: [] })
  if (merge.proposal) await kernel.scheduler.stop(merge.proposal.branch)
  archiveProposal(kernel, merge)
}

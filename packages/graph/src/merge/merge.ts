import { isDeepStrictEqual } from 'node:util'
import {
  AnabranchError,
  type Hash,
  hasFiles,
  type Merge,
  type MergeChoices,
  type MergeLanding,
  newMergeId,
  type ObjectStore,
  type Origin,
  type StartMerge,
} from '@anabranch/core'
import type { MergeRecord } from '@anabranch/store'
import { withOptions } from '../branches/create.ts'
import type { Kernel } from '../kernel/kernel.ts'
import type { Records } from '../record/records.ts'
import { resolveBranch } from '../record/resolve.ts'
import { chosenFields } from './choices.ts'
import { type ComputedMerge, computeMerge } from './compute.ts'
import { appendMerge, checkMerge, makeReady } from './land.ts'
import { viewSegment } from './segments.ts'
import { nameOf, pinSources } from './sides.ts'
import {
  archiveProposal,
  pendingIn,
  resolveMerge,
  resolvePending,
  updatePending,
  viewLanded,
} from './stored.ts'

interface Caller {
  origin?: Origin
  /** Gives up waiting for a running target. */
  signal?: AbortSignal
}

const pinsOf = ({ sources }: Pick<MergeRecord, 'sources'>) =>
  sources.map(({ branch, head, paths }) => [branch, head, paths])

/** Asking again for a merge that is pending takes that one up, with its resolutions and its text. */
async function planMerge(kernel: Kernel, given: string, request: StartMerge) {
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
  const pending = pendingIn(kernel, target.run).find(
    (merge) => merge.target === target.id && isDeepStrictEqual(pinsOf(merge), pinsOf({ sources })),
  )
  const record: MergeRecord = pending ?? {
    id: newMergeId(),
    run: target.run,
    target: target.id,
    sources,
    newBranch: false,
    label: null,
    knowledge: 'results',
    text: null,
    prefer: null,
    resolutions: [],
    proposal: null,
    landed: null,
  }
  // A merge that may land at once goes only where this request says, and by no earlier request's rule.
  const asked = request.hold ? record : { ...record, newBranch: false, label: null, prefer: null }
  const chosen = withOptions(asked, await chosenFields(kernel, record, request))
  return { computed: await computeMerge(kernel, chosen), stored: pending ?? null }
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
function keep(records: Records, { record, view }: ComputedMerge, stored: MergeRecord | null): Merge {
  checkUntouched(records, record, stored)
  if (view.state === 'up-to-date') {
    if (stored) records.store.merges.remove(record)
  } else if (!isDeepStrictEqual(record, stored)) records.store.merges.put(record)
  return view
}

const canLand = ({ view }: ComputedMerge) => view.state === 'pending' && view.tree !== null

/** Lands between two of the target's model calls. If it has moved by then, the merge is worked out again. */
export async function landIfClean(
  kernel: Kernel,
  first: ComputedMerge,
  stored: MergeRecord | null,
  landing: MergeLanding,
  { origin = 'person', signal }: Caller = {},
): Promise<Merge> {
  checkExpected(first, landing.expect)
  if (!canLand(first)) return keep(kernel, first, stored)
  const { record } = first
  const land = async () => {
    const moved = resolveBranch(kernel, record.target).head !== first.head.id
    const merge = moved ? await computeMerge(kernel, record) : first
    checkExpected(merge, landing.expect)
    if (!canLand(merge)) return keep(kernel, merge, stored)
    const ready = await makeReady(kernel, merge, origin, landing.environment)
    signal?.throwIfAborted()
    checkUntouched(kernel, record, stored)
    return appendMerge(kernel, ready)
  }
  return checkMerge(
    kernel,
    await (record.newBranch ? land() : kernel.scheduler.withLock(record.target, land)),
    landing,
  )
}

/** Merges into a branch. With conflicts the merge stays pending, and the target stays as it is. */
export async function mergeBranches(
  kernel: Kernel,
  target: string,
  request: StartMerge,
  caller: Caller = {},
): Promise<Merge> {
  const { computed, stored } = await planMerge(kernel, target, request)
  const { view } = computed
  if (request.dryRun) return view.state === 'pending' ? { ...view, state: 'preview' } : view
  return request.hold
    ? keep(kernel, computed, stored)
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
    : (await computeMerge(kernel, resolvePending(kernel, given))).view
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

export async function changeMerge(kernel: Kernel, given: string, choices: MergeChoices): Promise<Merge> {
  const fields = await chosenFields(kernel, resolvePending(kernel, given), choices)
  const record = updatePending(kernel, given, (merge) => withOptions(merge, fields))
  return (await computeMerge(kernel, record)).view
}

export async function landMerge(kernel: Kernel, given: string, landing: MergeLanding, caller: Caller = {}) {
  const record = resolvePending(kernel, given)
  return landIfClean(kernel, await computeMerge(kernel, record), record, landing, caller)
}

export async function abandonMerge(kernel: Kernel, given: string): Promise<void> {
  const found = resolveMerge(kernel, given)
  const merge = found.landed ? resolvePending(kernel, given) : found
  kernel.store.merges.remove(merge)
  if (merge.proposal) await kernel.scheduler.stop(merge.proposal.branch)
  archiveProposal(kernel, merge)
}

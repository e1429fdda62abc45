import { isDeepStrictEqual } from 'node:util'
import {
  AnabranchError,
  type ChangedFile,
  type Merge,
  type MergeChoices,
  type MergeLanding,
  newMergeId,
  type Origin,
  type StartMerge,
} from '@anabranch/core'
import type { MergeRecord } from '@anabranch/store'
import { withOptions } from '../branches/create.ts'
import type { Engine } from '../engine.ts'
import { describeTrees } from '../inspect/changes.ts'
import { resolveBranch } from '../record/resolve.ts'
import { chosenFields } from './choices.ts'
import { type ComputedMerge, computeMerge } from './compute.ts'
import { appendMerge, checkMerge, makeReady, type ReadyMerge } from './land.ts'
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
async function planMerge(engine: Engine, given: string, request: StartMerge) {
  const target = resolveBranch(engine, given)
  const sources = pinSources(engine, target, request.sources)
  if (engine.store.steps.get(target.head).detail.imported) {
    throw new AnabranchError(
      'imported-target',
      `${nameOf(target)} ends in an imported step, which holds no files.`,
      {
        hint: 'Send it a prompt or fork it first, then merge into that.',
      },
    )
  }
  const pending = pendingIn(engine, target.run).find(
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
  const chosen = withOptions(asked, await chosenFields(engine, record, request))
  return { computed: await computeMerge(engine, chosen), stored: pending ?? null }
}

function checkExpected({ view }: ComputedMerge, expected: string | undefined) {
  if (expected === undefined || expected === view.outcome) return
  throw new AnabranchError('merge-changed', 'The outcome of this merge has changed since it was reviewed.', {
    hint: 'A branch has moved meanwhile. Review the merge again.',
    kind: 'conflict',
  })
}

/** `stored` is the record as it was read, so that a merge that has landed or changed meanwhile is not overwritten. */
function checkUntouched(engine: Engine, { id }: MergeRecord, stored: MergeRecord | null) {
  if (!stored || isDeepStrictEqual(resolvePending(engine, id), stored)) return
  throw new AnabranchError('merge-changed', 'This merge was changed elsewhere meanwhile.', {
    hint: 'Review it again.',
    kind: 'conflict',
  })
}

/** Stores a merge that cannot land yet, and forgets one that has nothing left to bring. */
function keep(engine: Engine, { record, view }: ComputedMerge, stored: MergeRecord | null): Merge {
  checkUntouched(engine, record, stored)
  if (view.state === 'up-to-date') {
    if (stored) engine.store.merges.remove(record)
  } else if (!isDeepStrictEqual(record, stored)) engine.store.merges.put(record)
  return view
}

const canLand = ({ view }: ComputedMerge) => view.state === 'pending' && view.tree !== null

/** Lands between two of the target's model calls. If it has moved by then, the merge is worked out again. */
export async function landIfClean(
  engine: Engine,
  first: ComputedMerge,
  stored: MergeRecord | null,
  landing: MergeLanding,
  { origin = 'person', signal }: Caller = {},
): Promise<Merge> {
  checkExpected(first, landing.expect)
  if (!canLand(first)) return keep(engine, first, stored)
  const { record } = first
  const land = async () => {
    const moved = resolveBranch(engine, record.target).head !== first.head.id
    const merge = moved ? await computeMerge(engine, record) : first
    checkExpected(merge, landing.expect)
    if (!canLand(merge)) return keep(engine, merge, stored)
    const ready = await makeReady(engine, merge, origin)
    signal?.throwIfAborted()
    checkUntouched(engine, record, stored)
    return appendMerge(engine, ready)
  }
  return checkMerge(
    engine,
    await (record.newBranch ? land() : engine.loops.atRest(record.target, land)),
    landing,
  )
}

/** Merges into a branch. With conflicts the merge stays pending, and the target stays as it is. */
export async function mergeBranches(
  engine: Engine,
  target: string,
  request: StartMerge,
  caller: Caller = {},
): Promise<Merge> {
  const { computed, stored } = await planMerge(engine, target, request)
  const { view } = computed
  if (request.dryRun) return view.state === 'pending' ? { ...view, state: 'preview' } : view
  return request.hold
    ? keep(engine, computed, stored)
    : landIfClean(engine, computed, stored, request, caller)
}

/**
 * For a branch that merges into itself from its own tool call, and so cannot wait to be at rest. `ready` is
 * null if there is nothing to land. Give it to `appendMerge` once no call is open, then call `checkMerge`.
 */
export async function prepareMerge(
  engine: Engine,
  target: string,
  request: StartMerge,
): Promise<{ merge: Merge; ready: ReadyMerge | null }> {
  const { computed } = await planMerge(engine, target, request)
  return {
    merge: computed.view,
    ready: canLand(computed) ? await makeReady(engine, computed, 'agent') : null,
  }
}

export async function getMerge(engine: Engine, given: string): Promise<Merge> {
  const { landed } = resolveMerge(engine, given)
  return landed
    ? viewLanded(engine, landed)
    : (await computeMerge(engine, resolvePending(engine, given))).view
}

export async function changesOfMerge(engine: Engine, given: string, path?: string): Promise<ChangedFile[]> {
  const { steps, objects } = engine.store
  const landedOn = resolveMerge(engine, given).landed?.step
  const step = landedOn && steps.get(landedOn)
  if (step?.parent) return (await describeTrees(objects, steps.get(step.parent).tree, step.tree, path)).files
  const merge = await computeMerge(engine, resolvePending(engine, given))
  return (await describeTrees(merge.objects, merge.head.tree, merge.files.draft, path)).files
}

export async function changeMerge(engine: Engine, given: string, choices: MergeChoices): Promise<Merge> {
  const fields = await chosenFields(engine, resolvePending(engine, given), choices)
  const record = updatePending(engine, given, (merge) => withOptions(merge, fields))
  return (await computeMerge(engine, record)).view
}

export async function landMerge(engine: Engine, given: string, landing: MergeLanding, caller: Caller = {}) {
  const record = resolvePending(engine, given)
  return landIfClean(engine, await computeMerge(engine, record), record, landing, caller)
}

export async function abandonMerge(engine: Engine, given: string): Promise<void> {
  const found = resolveMerge(engine, given)
  const merge = found.landed ? resolvePending(engine, given) : found
  engine.store.merges.remove(merge)
  if (merge.proposal) await engine.loops.stop(merge.proposal.branch)
  archiveProposal(engine, merge)
}

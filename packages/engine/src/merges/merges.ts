import type {
  Hash,
  MendMerge,
  Merge,
  MergeChoices,
  MergeLanding,
  MergeSettling,
  MergeTrial,
  ObjectStore,
  ResolveConflict,
  StartMerge,
  TryMerge,
} from '@anabranch/core'
import {
  bindAll,
  type ComputedMerge,
  canLand,
  type MergeCaller,
  type Needs,
  resolveMerge,
  resolvePending,
  storePending,
  undoneLike,
  updatePending,
  viewLanded,
  withOptions,
} from '@anabranch/graph'
import type { MergeRecord } from '@anabranch/store'
import type { Jobs } from '../jobs/jobs.ts'
import { describeConflict, resolving } from './conflicts.ts'
import { saveDraft } from './decisions.ts'
import { mendMerge } from './mend.ts'
import { accepting, dismissProposal, proposeResolution } from './proposal.ts'
import { createTrials } from './trial.ts'

/** A failure may have had a cause outside the files, so asking again runs the commands again. */
const hasFailed = ({ state }: MergeTrial) => state === 'failed'

export type MergesDeps = Needs<'closing' | 'scheduler' | 'control' | 'launcher' | 'checker' | 'merger'> & {
  jobs: Jobs
}

/** The review of a merge: previews, choices, resolutions and trials, until the kernel lands it. */
export function createMerges(deps: MergesDeps) {
  const trials = createTrials(deps)
  const pending = (given: string) => deps.merger.computeMerge(resolvePending(deps, given))

  /** Lands a clean merge, once its check has passed if that is required. */
  async function land(
    first: ComputedMerge,
    stored: MergeRecord | null,
    landing: MergeLanding,
    caller?: MergeCaller,
  ): Promise<Merge> {
    const waits = landing.awaitCheck !== false
    async function passesCheck(merge: ComputedMerge) {
      const trial = trials.start(merge, landing.environment, hasFailed)
      if (waits) await trial.judged
      return trial.view.state === 'passed'
    }
    const merge = await deps.merger.landIfClean(first, stored, landing, { ...caller, passesCheck })
    if (merge.view.state === 'landed') return deps.merger.checkMerge(merge.view, landing)
    if (!canLand(first)) return merge.view
    if (waits) await trials.find(merge)?.done
    return trials.view(merge)
  }

  async function preview(merge: ComputedMerge, isStored: boolean, { environment }: StartMerge) {
    if (merge.view.state !== 'pending') return merge.view
    if (merge.record.requireCheck && canLand(merge)) await trials.start(merge, environment, hasFailed).done
    const view: Merge = { ...trials.view(merge), state: 'preview' }
    if (!isStored) trials.stop(merge.record.id)
    return view
  }

  /** Tries a change before storing it, so that a bad resolution leaves the merge as it was. The last one lands it. */
  async function resolveWith<Request extends MergeSettling>(
    given: string,
    request: Request,
    prepare: (
      deps: MergesDeps,
      merge: MergeRecord,
      request: Request,
    ) => Promise<(merge: MergeRecord) => MergeRecord>,
  ): Promise<Merge> {
    const merge = resolvePending(deps, given)
    const resolve = await prepare(deps, merge, request)
    const change = (current: MergeRecord) =>
      withOptions(resolve(current), { requireCheck: request.requireCheck })
    const tried = await deps.merger.computeMerge(change(merge))
    const record = updatePending(deps, merge.id, change)
    const isSame = JSON.stringify(record) === JSON.stringify(tried.record)
    const computed = isSame ? tried : await deps.merger.computeMerge(record)
    if (request.hold || computed.view.tree === null) return computed.view
    return land(computed, resolvePending(deps, merge.id), request)
  }

  return {
    /** Merges into a branch. With conflicts the merge stays pending, and the target stays as it is. */
    async start(target: string, request: StartMerge, caller: MergeCaller = {}): Promise<Merge> {
      const { computed, stored } = await deps.merger.planMerge(target, request, caller.signal)
      if (request.dryRun) return preview(computed, stored !== null, request)
      return request.hold ? storePending(deps, computed, stored) : land(computed, stored, request, caller)
    },
    async get(given: string): Promise<Merge> {
      const { landed } = resolveMerge(deps, given)
      return landed ? viewLanded(deps, landed) : trials.view(await pending(given))
    },
    /** The trees before and after a merge, landed or pending, with the objects that hold them. */
    async trees(given: string): Promise<[ObjectStore, Hash, Hash]> {
      const { steps, objects } = deps.store
      const landedOn = resolveMerge(deps, given).landed?.step
      const step = landedOn && steps.get(landedOn)
      if (step?.parent) return [objects, steps.get(step.parent).tree, step.tree]
      const merge = await pending(given)
      return [merge.objects, merge.head.tree, merge.files.draft]
    },
    async change(given: string, choices: MergeChoices, signal?: AbortSignal): Promise<Merge> {
      const choose = await deps.merger.prepareChoices(resolvePending(deps, given), choices, signal)
      return trials.view(await deps.merger.computeMerge(updatePending(deps, given, choose)))
    },
    resolve: (given: string, request: ResolveConflict) => resolveWith(given, request, resolving),
    acceptProposal: (given: string, request: MergeSettling & { path?: string }) =>
      resolveWith(given, request, accepting),
    /** Starts the setup command and the check on the merged files, if it has any to run and no conflict. */
    async startTrial(given: string, { again, environment }: TryMerge): Promise<Merge> {
      const merge = await pending(given)
      const { checkCommand, setupCommand } = merge.view
      if (canLand(merge) && (checkCommand || setupCommand)) {
        // It may have landed or been abandoned while it was worked out.
        resolvePending(deps, given)
        trials.start(merge, environment, () => Boolean(again))
        deps.store.events.changed('merges', merge.record.run)
      }
      return trials.view(merge)
    },
    mend: (given: string, request: MendMerge) => mendMerge(deps, trials, given, request),
    async land(given: string, landing: MergeLanding, caller?: MergeCaller) {
      const stored = resolvePending(deps, given)
      const record = withOptions(stored, { requireCheck: landing.requireCheck })
      return land(await deps.merger.computeMerge(record), stored, landing, caller)
    },
    async abandon(given: string): Promise<void> {
      const found = resolveMerge(deps, given)
      const merge = found.landed ? resolvePending(deps, given) : found
      deps.store.merges.remove(merge)
      trials.stop(merge.id)
      for (const undone of undoneLike(deps, merge)) deps.store.merges.put({ ...undone, resolutions: [] })
      await dismissProposal(deps, merge)
    },
    ...bindAll(deps, { describeConflict, saveDraft, proposeResolution }),
    unkeptFiles: trials.unkeptFiles,
    close: trials.close,
  }
}

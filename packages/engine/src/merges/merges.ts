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
  archiveProposal,
  type ComputedMerge,
  canLand,
  checkMerge,
  computeMerge,
  type Kernel,
  landIfClean,
  type MergeCaller,
  planMerge,
  prepareChoices,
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
import { resolving } from './conflicts.ts'
import { mendMerge } from './mend.ts'
import { accepting } from './proposal.ts'
import { createTrials } from './trial.ts'

/** A failure may have had a cause outside the files, so asking again runs the commands again. */
const hasFailed = ({ state }: MergeTrial) => state === 'failed'

/** The review of a merge: previews, choices, resolutions and trials, until the kernel lands it. */
export function createMerges({ kernel, jobs }: { kernel: Kernel; jobs: Jobs }) {
  const trials = createTrials({ kernel, jobs })
  const pending = (given: string) => computeMerge(kernel, resolvePending(kernel, given))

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
    const merge = await landIfClean(kernel, first, stored, landing, { ...caller, passesCheck })
    if (merge.view.state === 'landed') return checkMerge(kernel, merge.view, landing)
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
      kernel: Kernel,
      merge: MergeRecord,
      request: Request,
    ) => Promise<(merge: MergeRecord) => MergeRecord>,
  ): Promise<Merge> {
    const merge = resolvePending(kernel, given)
    const resolve = await prepare(kernel, merge, request)
    const change = (current: MergeRecord) =>
      withOptions(resolve(current), { requireCheck: request.requireCheck })
    const tried = await computeMerge(kernel, change(merge))
    const record = updatePending(kernel, merge.id, change)
    const isSame = JSON.stringify(record) === JSON.stringify(tried.record)
    const computed = isSame ? tried : await computeMerge(kernel, record)
    if (request.hold || computed.view.tree === null) return computed.view
    return land(computed, resolvePending(kernel, merge.id), request)
  }

  return {
    /** Merges into a branch. With conflicts the merge stays pending, and the target stays as it is. */
    async start(target: string, request: StartMerge, caller: MergeCaller = {}): Promise<Merge> {
      const { computed, stored } = await planMerge(kernel, target, request, caller.signal)
      if (request.dryRun) return preview(computed, stored !== null, request)
      return request.hold ? storePending(kernel, computed, stored) : land(computed, stored, request, caller)
    },
    async get(given: string): Promise<Merge> {
      const { landed } = resolveMerge(kernel, given)
      return landed ? viewLanded(kernel, landed) : trials.view(await pending(given))
    },
    /** The trees before and after a merge, landed or pending, with the objects that hold them. */
    async trees(given: string): Promise<[ObjectStore, Hash, Hash]> {
      const { steps, objects } = kernel.store
      const landedOn = resolveMerge(kernel, given).landed?.step
      const step = landedOn && steps.get(landedOn)
      if (step?.parent) return [objects, steps.get(step.parent).tree, step.tree]
      const merge = await pending(given)
      return [merge.objects, merge.head.tree, merge.files.draft]
    },
    async change(given: string, choices: MergeChoices, signal?: AbortSignal): Promise<Merge> {
      const choose = await prepareChoices(kernel, resolvePending(kernel, given), choices, signal)
      return trials.view(await computeMerge(kernel, updatePending(kernel, given, choose)))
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
        resolvePending(kernel, given)
        trials.start(merge, environment, () => Boolean(again))
        kernel.store.events.changed('merges', merge.record.run)
      }
      return trials.view(merge)
    },
    mend: (given: string, request: MendMerge) => mendMerge(kernel, trials, given, request),
    async land(given: string, landing: MergeLanding, caller?: MergeCaller) {
      const stored = resolvePending(kernel, given)
      const record = withOptions(stored, { requireCheck: landing.requireCheck })
      return land(await computeMerge(kernel, record), stored, landing, caller)
    },
    async abandon(given: string): Promise<void> {
      const found = resolveMerge(kernel, given)
      const merge = found.landed ? resolvePending(kernel, given) : found
      kernel.store.merges.remove(merge)
      trials.stop(merge.id)
      for (const undone of undoneLike(kernel, merge)) kernel.store.merges.put({ ...undone, resolutions: [] })
      if (merge.proposal) await kernel.scheduler.stop(merge.proposal.branch)
      archiveProposal(kernel, merge)
    },
    unkeptFiles: trials.unkeptFiles,
    close: trials.close,
  }
}

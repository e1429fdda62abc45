import type { BranchId, Files } from '@anabranch/core'
import { hasPassed } from '@anabranch/core'
import { type CommandCaller, type ComputedMerge, mergedFiles } from '@anabranch/graph'
import type { PinnedSource } from '@anabranch/store'
import type { MergesDeps } from './merges.ts'

/** Checks that may be spent on showing that no smaller set fails. It covers every set of six sources. */
const MOST_PROOFS = 64

function* subsetsOf<T>(items: readonly T[], size: number): Generator<T[]> {
  if (size === 0) return yield []
  for (const [index, first] of items.entries())
    for (const rest of subsetsOf(items.slice(index + 1), size - 1)) yield [first, ...rest]
}

/** The whole set must fail. Drops each item that the failure does not need, then looks for a smaller set elsewhere. */
export async function smallestFailing<T>(
  items: readonly T[],
  fails: (subset: T[]) => Promise<boolean>,
): Promise<T[]> {
  const known = new Map<string, boolean>()
  async function failsOnce(subset: T[]) {
    const key = subset.map((item) => items.indexOf(item)).join()
    if (!known.has(key)) known.set(key, await fails(subset))
    return known.get(key)
  }
  let failing = [...items]
  for (const item of items) {
    const rest = failing.filter((other) => other !== item)
    if (rest.length > 0 && (await failsOnce(rest))) failing = rest
  }
  const limit = known.size + MOST_PROOFS
  for (let size = 1; size < failing.length; size++) {
    for (const subset of subsetsOf(items, size)) {
      if (known.size >= limit) return failing
      if (await failsOnce(subset)) return subset
    }
  }
  return failing
}

/** Looks for the cause of a merge's failed check. */
export function narrowFailure(
  deps: MergesDeps,
  { target, record }: ComputedMerge,
  command: string,
  caller: CommandCaller,
) {
  const check = (files: Files) => deps.checker.checkAs(target, files, command, caller)

  /** The sides whose own files fail. A check that a head already has is not run again. */
  async function failingSides(): Promise<BranchId[]> {
    const failing: BranchId[] = []
    for (const { branch, head } of [{ branch: target.id, head: target.head }, ...record.sources]) {
      const step = deps.store.steps.get(head)
      const recorded = deps.store.checks.ofStep(step).find((each) => each.command === command)
      if (!hasPassed(recorded ?? (await check(step)))) failing.push(branch)
    }
    return failing
  }

  async function fails(sources: PinnedSource[]) {
    caller.signal.throwIfAborted()
    const hasPreferred = [target.id, ...sources.map(({ branch }) => branch)].some(
      (id) => id === record.prefer,
    )
    const part = await deps.merger.computeMerge({
      ...record,
      sources,
      text: '',
      prefer: hasPreferred ? record.prefer : null,
    })
    // Resolutions are for all the sides together, so a part that conflicts has no files to check.
    if (part.files.tree === null) return false
    const setup = await deps.merger.setUpMerge(part, caller)
    return !hasPassed(await check(setup?.files ?? mergedFiles(part)))
  }

  const failingSources = async () =>
    (await smallestFailing(record.sources, fails)).map(({ branch }) => branch)
  return { failingSides, failingSources }
}

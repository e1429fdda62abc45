import { AnabranchError, type Hash, type ObjectStore, type StepId } from '@anabranch/core'
import { type History, loadAncestry, type Reach } from './ancestry.ts'
import { findBases, type Tip } from './bases.ts'
import { pickChanges } from './pick.ts'
import { findStaleReads } from './stale-reads.ts'
import type { MergeOptions, TreeMerge } from './terms/types.ts'
import type { Versions } from './terms/versions.ts'
import { mergeVersions } from './tree/merge.ts'
import { decideBy, sideIndex } from './tree/resolve.ts'

export interface MergeSide {
  /** Keep it the same when a head moves, since fingerprints cover it. */
  readonly id: string
  readonly head: StepId
}

export interface MergeSource extends MergeSide {
  /** Picks only these files or folders. Such a source must not be recorded as merged. */
  readonly paths?: readonly string[] | undefined
}

export interface SourceReport {
  id: string
  /** Its head is an ancestor of the target's, so it brought nothing. */
  alreadyMerged: boolean
  /** The tree that it and the target are compared against. */
  base: Hash
}

export interface StepMerge extends TreeMerge {
  sources: SourceReport[]
  /** What the merge step should record as `merged`. */
  mergedHeads: StepId[]
}

const REMEMBERED_BYTES = 16 * 1024 * 1024

const contains = (outer: Reach, inner: Reach) => (outer & inner) === inner

/** Merges any number of heads into the target's. New objects go to `objects`, so stage them for a dry run. */
export async function mergeSteps(
  objects: ObjectStore,
  history: History,
  target: MergeSide,
  sources: readonly MergeSource[],
  options: MergeOptions = {},
): Promise<StepMerge> {
  const sides: MergeSource[] = [{ id: target.id, head: target.head }, ...sources]
  const ancestry = await loadAncestry(
    history,
    sides.map(({ head }) => head),
  )
  const bases = findBases(objects, history.start, ancestry, options)
  const targetReach = ancestry.head(target.head).reach

  const tips: Tip[] = []
  const reports: SourceReport[] = []
  for (const { id, head, paths } of sides) {
    const { step, reach } = ancestry.head(head)
    const base = await bases.treeOf(reach & targetReach)
    reports.push({ id, alreadyMerged: contains(targetReach, reach), base })
    // Picked files count as the one change of a branch that starts at the base.
    if (paths)
      tips.push({ tree: await pickChanges(objects, base, step.tree, paths), reach: reach & targetReach })
    else tips.push({ tree: step.tree, reach })
  }
  // A head that is an ancestor of another head is already part of that one.
  const isLive = ({ reach }: Tip, index: number) =>
    sides[index]?.paths !== undefined ||
    !tips.some((other) => other.reach !== reach && contains(other.reach, reach))
  const trees = await bases.versionsOf(
    tips,
    tips.flatMap((tip, index) => (isLive(tip, index) ? [index] : [])),
  )

  const merge = await mergeNamed(objects, trees, sides, options)
  const whole = sides.filter(({ paths }, index) => !paths && !reports[index]?.alreadyMerged)
  return {
    ...merge,
    warnings: [...(await findStaleReads(objects, ancestry, sides, trees)), ...merge.warnings],
    sources: reports.slice(1),
    mergedHeads: [...new Set(whole.map(({ head }) => head))],
  }
}

/** Merges explicit trees that share one base. The first side is the target. */
export function mergeTrees(
  objects: ObjectStore,
  base: Hash,
  sides: readonly [target: { id: string; tree: Hash }, ...sources: { id: string; tree: Hash }[]],
  options: MergeOptions = {},
): Promise<TreeMerge> {
  const values = [...sides.map(({ tree }) => tree), base]
  const baseOf = sides.map(() => sides.map(() => sides.length))
  return mergeNamed(objects, { values, sides: [...sides.keys()], baseOf }, sides, options)
}

async function mergeNamed(
  objects: ObjectStore,
  trees: Versions<Hash>,
  sides: readonly { id: string }[],
  options: MergeOptions,
) {
  const sideIds = sides.map(({ id }) => id)
  const repeated = sideIds.find((id, index) => sideIds.indexOf(id) !== index)
  if (repeated !== undefined) {
    throw new AnabranchError('repeated-side', `${repeated} is in this merge twice.`, {
      hint: 'Name each side once.',
    })
  }
  if (options.prefer !== undefined) sideIndex(sideIds, options.prefer)
  return mergeVersions({
    ...options,
    objects: rememberingReads(objects),
    trees,
    sideIds,
    decide: (conflict) => decideBy(options, conflict),
    keepsConflict: ({ path, fingerprint }) =>
      Boolean(options.reopen?.includes(path) || options.resolutions?.[fingerprint]),
  })
}

/** The directories that are compared are read again when the merged tree is written. */
function rememberingReads(objects: ObjectStore): ObjectStore {
  const known = new Map<Hash, Uint8Array>()
  let room = REMEMBERED_BYTES
  return {
    ...objects,
    read(hash) {
      const remembered = known.get(hash)
      if (remembered) return remembered
      const bytes = objects.read(hash)
      // A small view can keep a much larger buffer alive.
      room -= bytes.buffer.byteLength
      if (room > 0) known.set(hash, bytes)
      return bytes
    },
  }
}

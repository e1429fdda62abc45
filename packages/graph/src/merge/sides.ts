import {
  AnabranchError,
  type BranchId,
  type BranchRecord,
  compareBranchNumbers,
  headline,
  type StartMerge,
} from '@anabranch/core'
import type { MergeRecord, PinnedSource } from '@anabranch/store'
import type { Records } from '../record/records.ts'
import { resolveBranch } from '../record/resolve.ts'

export const nameOf = ({ number, label }: BranchRecord) => `${number} "${headline(label)}"`

/** "a", "a and b", "a, b and c", or a count once there are too many to read. */
export function labelsOf(branches: readonly BranchRecord[]): string {
  if (branches.length > 3) return `${branches.length} branches`
  return new Intl.ListFormat('en-GB').format(branches.map(({ label }) => headline(label, 40)))
}

export function checkSameRun(branch: BranchRecord, other: BranchRecord) {
  if (branch.run === other.run) return
  throw new AnabranchError('other-run', `${nameOf(other)} belongs to another run than ${nameOf(branch)}.`, {
    hint: 'Only branches of one run share a history. List them with `anabranch branches RUN`.',
  })
}

/** Pins each source to its head, once and in number order, so that the order given makes no difference. */
export function pinSources(
  records: Records,
  target: BranchRecord,
  given: StartMerge['sources'],
): PinnedSource[] {
  const found = new Map<BranchId, { branch: BranchRecord; paths: string[] | null }>()
  for (const source of given) {
    const branch = resolveBranch(records, typeof source === 'string' ? source : source.branch)
    checkSameRun(target, branch)
    if (branch.id === target.id) {
      throw new AnabranchError('merge-into-itself', `${nameOf(branch)} cannot be merged into itself.`, {
        hint: 'Name the target first, then the other branches.',
      })
    }
    const earlier = found.get(branch.id)?.paths
    const whole = typeof source === 'string' || earlier === null
    const paths = whole ? null : [...new Set([...(earlier ?? []), ...source.paths])].sort()
    found.set(branch.id, { branch, paths })
  }
  return [...found.values()]
    .sort((a, b) => compareBranchNumbers(a.branch.number, b.branch.number))
    .map(({ branch, paths }) => ({ branch: branch.id, head: branch.head, paths, summary: null }))
}

export const sourcesOf = (records: Records, merge: MergeRecord) =>
  merge.sources.map(({ branch }) => records.store.branches.get(branch))

export const titleOf = (records: Records, merge: MergeRecord) =>
  `${labelsOf(sourcesOf(records, merge))} into ${labelsOf([records.store.branches.get(merge.target)])}`

/** A side of the merge, by its id, its number or its label. */
export function resolveSide(records: Records, merge: MergeRecord, given: string): BranchId {
  const sides = [records.store.branches.get(merge.target), ...sourcesOf(records, merge)]
  const [side, another] =
    [
      sides.filter(({ id, number }) => id === given || number === given),
      sides.filter(({ label }) => label === given),
      sides.filter(({ id }) => given !== '' && id.startsWith(given)),
    ].find((matches) => matches.length > 0) ?? []
  if (side && !another) return side.id
  const problem = side ? 'names several sides' : 'is not a side'
  throw new AnabranchError(
    side ? 'ambiguous-id' : 'unknown-side',
    `"${headline(given)}" ${problem} of this merge.`,
    {
      hint: `Name one of ${sides.map((each) => `${each.id} (${nameOf(each)})`).join(', ')}.`,
    },
  )
}

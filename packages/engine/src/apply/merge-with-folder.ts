import type { Hash, StepRecord } from '@anabranch/core'
import type { TreeMerge } from '@anabranch/merge'
import { deliveriesOf, targetOfFolder, undelivered } from './deliveries.ts'
import type { Updating } from './incoming.ts'
import { mergeSides } from './merge-sides.ts'
import { stepsUpTo, treeWithoutWork, withPartialApplies } from './work.ts'

type Sides = Omit<Updating, 'rules'>

/** The base with the latest work that reached the folder's HEAD through a git branch. */
async function withPulledWork({ deps, run, objects, head, variables }: Sides, base: Hash): Promise<Hash> {
  const deliveries = deliveriesOf(deps, run)
  const target = deliveries.length > 0 && (await targetOfFolder({ deps, run, objects }, variables))
  if (!target) return base
  const own = (await stepsUpTo(deps, [head])).steps
  // What a git branch left out would count as taken back.
  const isWhole = ({ id }: StepRecord) => {
    const rounds = deliveries.filter(({ step }) => step === id)
    return own.has(id) && rounds.length > 0 && rounds.every(({ withheld }) => withheld.length === 0)
  }
  const pulled = (await undelivered(target, head)).steps.findLast(isWhole)
  if (!pulled) return base
  const sides = { base: await treeWithoutWork(deps, objects, pulled), folder: base, branch: pulled.tree }
  return (await mergeSides(deps, objects, sides, { prefer: 'folder' })).draft
}

const conflictCount = ({ conflicts, resolved }: TreeMerge) => conflicts.length + resolved.length

/**
 * The recorded merge base of a branch and the folder lacks work that was applied in part, or came through git.
 * Where there is such work, `mergeFrom` does the `usual` merge again from a base that has it.
 */
export async function mergeWithFolder(
  sides: Sides,
  usual: { base: Hash; merge: TreeMerge },
  mergeFrom: (base: Hash) => Promise<TreeMerge>,
): Promise<TreeMerge> {
  const base = await withPartialApplies(sides.deps, sides.objects, { base: usual.base, head: sides.head })
  const merge = base === usual.base ? usual.merge : await mergeFrom(base)
  if (conflictCount(merge) === 0) return merge
  const later = await withPulledWork(sides, base)
  return later === base ? merge : mergeFrom(later)
}

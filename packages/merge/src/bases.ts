import type { Hash, ObjectStore } from '@anabranch/core'
import type { Ancestry, Reach } from './ancestry.ts'
import type { MergeOptions } from './terms/types.ts'
import type { Versions } from './terms/versions.ts'
import { mergeIntoBase } from './tree/merge.ts'

export interface Tip {
  readonly tree: Hash
  readonly reach: Reach
}

export interface Bases {
  /** The tree to merge against for tips that share exactly this history. */
  treeOf(shared: Reach): Promise<Hash>
  /** The tips' trees with the base of every pair. Only `live` tips count as sides. */
  versionsOf(tips: readonly Tip[], live: readonly number[]): Promise<Versions<Hash>>
}

export function findBases(
  objects: ObjectStore,
  start: Hash,
  ancestry: Ancestry,
  { signal, byLine }: Pick<MergeOptions, 'signal' | 'byLine'>,
): Bases {
  const known = new Map<Reach, Hash>([[0n, start]])

  /** A base may be the merge of several ancestors, whose own bases are needed first, and so on down. */
  async function treeOf(shared: Reach): Promise<Hash> {
    const pending = [shared]
    for (let reach = pending.at(-1); reach !== undefined; reach = pending.at(-1)) {
      if (known.has(reach)) {
        pending.pop()
        continue
      }
      const ancestors = ancestry.latest(reach).sort((a, b) => (a.id < b.id ? -1 : 1))
      const tips = ancestors.map(({ step, reach }) => ({ tree: step.tree, reach }))
      const all = [...tips.keys()]
      const missing = sharedHistories(tips, all).filter((base) => !known.has(base))
      if (missing.length > 0) pending.push(...missing)
      else if (tips.length === 1) known.set(reach, (tips[0] as Tip).tree)
      else {
        const sideIds = all.map((index) => `ancestor ${index + 1}`)
        known.set(
          reach,
          await mergeIntoBase({ objects, trees: await versionsOf(tips, all), sideIds, signal, byLine }),
        )
      }
    }
    return known.get(shared) as Hash
  }

  async function versionsOf(tips: readonly Tip[], live: readonly number[]): Promise<Versions<Hash>> {
    const values = tips.map(({ tree }) => tree)
    const indexes = new Map<Reach, number>()
    for (const shared of sharedHistories(tips, live))
      indexes.set(shared, values.push(await treeOf(shared)) - 1)
    const baseOf = tips.map((a) => tips.map((b) => indexes.get(a.reach & b.reach) ?? -1))
    return { values, sides: live, baseOf }
  }

  return { treeOf, versionsOf }
}

/** What each pair of live tips has in common, oldest first. */
function sharedHistories(tips: readonly Tip[], live: readonly number[]): Reach[] {
  const reaches = live.map((index) => (tips[index] as Tip).reach)
  const shared = reaches.flatMap((a, index) => reaches.slice(index + 1).map((b) => a & b))
  return [...new Set(shared)].sort((a, b) => (a < b ? -1 : 1))
}

import type { BranchId } from '@anabranch/core'
import { useDraft } from '../data/drafts.ts'
import type { Picks } from './file-table.ts'
import type { Sort } from './ranking.ts'

export type Mode = 'overview' | 'pair' | 'transcripts' | 'reading' | 'previews'

export interface Choices {
  mode?: Mode
  sort?: Sort
  picks?: Picks
  /** The two that are diffed directly. */
  pair?: readonly [BranchId, BranchId]
  /** The file in the reading view. Left out, it shows the answers. */
  reading?: string
}

/** What the user chose in the latest comparison. It survives a reload, and a look at the graph. */
export function useChoices(branches: readonly BranchId[]): [Choices, (change: Choices) => void] {
  const of = branches.toSorted().join()
  const [saved, save] = useDraft<Choices & { of?: string }>('comparison', {})
  const choices = saved.of === of ? saved : {}
  return [choices, (change) => save({ ...choices, ...change, of })]
}

import type { BranchId } from '@anabranch/core'
import { create } from 'zustand'

export interface MergeRequest {
  /** Left out, the review asks for it. */
  target?: BranchId
  sources: readonly BranchId[]
}

export const useMergeReview = create<{ request: MergeRequest | null }>(() => ({ request: null }))

export const openMergeReview = (request: MergeRequest) => useMergeReview.setState({ request })

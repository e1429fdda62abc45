import type { BranchId, MergeId } from '@anabranch/core'
import { create } from 'zustand'

export interface MergeRequest {
  /** Left out, the review starts with the sources' parent. */
  target?: BranchId
  sources: readonly BranchId[]
  /** For a source that gives only some of its files. */
  paths?: Readonly<Record<BranchId, readonly string[]>>
}

/** A new merge, or one that was left pending. */
export type Review = MergeRequest | { pending: MergeId }

export const useMergeReview = create<Review | null>(() => null)

export const openMergeReview = (review: Review) => useMergeReview.setState(review, true)
export const closeMergeReview = () => useMergeReview.setState(null, true)

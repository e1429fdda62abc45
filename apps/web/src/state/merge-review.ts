import type { BranchId, MergeId } from '@anabranch/core'
import { create } from 'zustand'

export interface MergeRequest {
  /** Left out, the review starts with the sources' parent. */
  target?: BranchId
  sources: readonly BranchId[]
  /** For a source that gives only some of its files. */
  paths?: Readonly<Record<BranchId, readonly string[]>>
}

export const useMergeReview = create<{ request: MergeRequest | { pending: MergeId } | null }>(() => ({
  request: null,
}))

export const openMergeReview = (request: MergeRequest) => useMergeReview.setState({ request })

export const resumeMergeReview = (pending: MergeId) => useMergeReview.setState({ request: { pending } })

export const closeMergeReview = () => useMergeReview.setState({ request: null })

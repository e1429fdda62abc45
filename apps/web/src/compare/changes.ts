import type { BranchId, Changes } from '@anabranch/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { apiQuery, queryClient } from '../data/queries.ts'
import type { Comparison } from './comparison.ts'

export type ChangesByBranch = ReadonlyMap<BranchId, Changes>

/** Each branch's files against the fork point. The last answer stays on screen while branches write on. */
export function useChanges({ columns, filesFrom }: Comparison) {
  const against = filesFrom?.id ?? 'start'
  const wanted = columns.map(({ branch, filesAt }) => [branch.id, filesAt.id] as const)
  const load = async ([branch, step]: (typeof wanted)[number]) => {
    const query = apiQuery('fixed', 'GET /steps/:step/changes', { params: { step }, query: { against } })
    return [branch, await queryClient.fetchQuery(query)] as const
  }
  return useQuery({
    queryKey: ['fixed', 'compared changes', against, wanted],
    queryFn: async (): Promise<ChangesByBranch> => new Map(await Promise.all(wanted.map(load))),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  })
}

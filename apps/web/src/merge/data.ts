import type { BranchId, Merge, MergeId, MergeSource } from '@anabranch/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { client } from '../data/client.ts'
import { queryClient } from '../data/queries.ts'
import { inNumberOrder } from '../data/run-graph.ts'
import type { MergeRequest } from '../state/merge-review.ts'
import { currentGraph, shownBranches, useBranch } from '../state/open-run.ts'

const keyOf = (id: MergeId) => ['merges', 'review', id]
export const conflictKey = (id: MergeId, key: string) => ['merges', 'conflict', id, key]

/** A pending merge, worked out again whenever its target moves. */
export function useMerge(first: Merge) {
  const head = useBranch(first.target)?.head
  const { data, error } = useQuery({
    queryKey: [...keyOf(first.id), head],
    queryFn: ({ signal }) => client.call('GET /merges/:merge', { params: { merge: first.id }, signal }),
    enabled: first.state === 'pending',
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  return { merge: data?.id === first.id ? data : first, error }
}

/** Shows the answer to a change at once, ahead of its event. */
export async function showMerge(merge: Merge): Promise<Merge> {
  await queryClient.cancelQueries({ queryKey: keyOf(merge.id) })
  queryClient.setQueriesData({ queryKey: keyOf(merge.id) }, merge)
  // The load that was cancelled may have had newer data, such as the check's outcome.
  void queryClient.invalidateQueries({ queryKey: keyOf(merge.id) })
  return merge
}

export const candidateTargets = (sources: readonly BranchId[]) =>
  shownBranches().filter(({ id }) => !sources.includes(id))

/** Picks a missing target: the first source's parent, else the first of several sources, else any other branch. */
export function sidesOf({ target, sources, paths }: MergeRequest): MergeRequest {
  if (target) return { target, sources, paths }
  const branches = inNumberOrder(sources.flatMap((id) => currentGraph()?.branches.get(id) ?? []))
  const others = candidateTargets(sources)
  const [first, ...rest] = branches
  const parent = others.find(({ id }) => id === first?.parent)
  if (parent || rest.length === 0) return { target: (parent ?? others[0])?.id, sources, paths }
  return { target: first?.id, sources: rest.map(({ id }) => id), paths }
}

export function holdMerge(
  target: BranchId,
  { sources, paths }: Omit<MergeRequest, 'target'>,
): Promise<Merge> {
  const picks = sources.map((branch) => (paths?.[branch] ? { branch, paths: [...paths[branch]] } : branch))
  return client.call('POST /branches/:branch/merges', {
    params: { branch: target },
    body: { sources: picks, hold: true },
  })
}

export const requestOf = (sources: readonly MergeSource[]): MergeRequest => ({
  sources: sources.map(({ branch }) => branch),
  paths: Object.fromEntries(sources.flatMap(({ branch, paths }) => (paths ? [[branch, paths]] : []))),
})

/** The merge holds choices that discarding it would lose. */
export const hasDecisions = ({ resolved, proposal, hasWork, knowledge }: Merge) =>
  hasWork || resolved.length > 0 || proposal !== null || knowledge === 'summary'

export async function discardMerge({ id, state }: Merge, wasStored: boolean): Promise<void> {
  if (wasStored && (state === 'pending' || state === 'up-to-date'))
    await client.call('DELETE /merges/:merge', { params: { merge: id } })
}

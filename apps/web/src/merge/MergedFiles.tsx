import type { Merge } from '@anabranch/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { client } from '../data/client.ts'
import { PreviewedFiles } from '../diff/FileList.tsx'
import { Pending } from '../ui/states.tsx'

export function MergedFiles({ merge }: { merge: Merge }) {
  const load = (path?: string) =>
    client.call('GET /merges/:merge/changes', { params: { merge: merge.id }, query: { path } })
  const { data: files, error } = useQuery({
    queryKey: ['fixed', 'merge-changes', merge.id, merge.outcome],
    queryFn: () => load(),
    placeholderData: keepPreviousData,
  })
  if (merge.files.length === 0 && merge.conflicts.length > 0) return null
  return (
    <section aria-label="Files">
      <h3 className="mb-2 font-semibold">
        {merge.conflicts.length > 0 ? 'Files that are settled' : 'Files'}
      </h3>
      {files ? (
        <PreviewedFiles files={files} loadLines={load} cacheKey={merge.outcome} />
      ) : (
        <Pending error={error} />
      )}
      {files?.length === 0 && (
        <p className="text-muted">No file changes. Only what was learned goes across.</p>
      )}
    </section>
  )
}

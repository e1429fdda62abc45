import type { ChangedFile, Merge } from '@anabranch/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { client } from '../data/client.ts'
import { FileDiff } from '../diff/FileDiff.tsx'
import { FileList } from '../diff/FileList.tsx'
import { ErrorNote, Loading } from '../ui/states.tsx'

function useChanges({ id, outcome }: Merge, path?: string, enabled = true) {
  return useQuery({
    queryKey: ['fixed', 'merge-changes', id, outcome, path],
    queryFn: ({ signal }) =>
      client.call('GET /merges/:merge/changes', { params: { merge: id }, query: { path }, signal }),
    placeholderData: keepPreviousData,
    enabled,
  })
}

/** A long list comes without its lines, so a file that comes on screen asks for its own. */
function MergedFile({ merge, file }: { merge: Merge; file: ChangedFile }) {
  const { data, error, isLoading } = useChanges(merge, file.path, file.hunks === null)
  if (error) return <ErrorNote error={error} />
  const whole = file.hunks === null && data?.find(({ path }) => path === file.path)
  return <FileDiff file={whole || (isLoading ? { ...file, hunks: [] } : file)} />
}

export function MergedFiles({ merge }: { merge: Merge }) {
  const { data: files, error } = useChanges(merge)
  if (merge.files.length === 0 && merge.conflicts.length > 0) return null
  return (
    <section aria-label="Files">
      <h3 className="mb-2 font-semibold">
        {merge.conflicts.length > 0 ? 'Files that are settled' : 'Files'}
      </h3>
      <ErrorNote error={error} />
      {!files && !error && <Loading />}
      {files?.length === 0 && (
        <p className="text-muted">No file changes. Only what was learned goes across.</p>
      )}
      <FileList files={files ?? []}>{(file) => <MergedFile merge={merge} file={file} />}</FileList>
    </section>
  )
}

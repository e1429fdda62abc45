import { type ChangedFile, counted, type Merge } from '@anabranch/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { client } from '../data/client.ts'
import { FileDiff } from '../diff/FileDiff.tsx'
import { Windowed } from '../diff/Windowed.tsx'
import { ErrorNote, Loading, Note } from '../ui/states.tsx'

const TYPICAL_HEIGHT = 220
const WARNINGS_SHOWN = 5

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
      <Windowed
        count={files?.length ?? 0}
        rowHeight={TYPICAL_HEIGHT}
        batch={2}
        row={(index) => {
          const file = files?.[index]
          return (
            file && (
              <div key={file.path} className={index > 0 ? 'pt-3' : undefined}>
                <MergedFile merge={merge} file={file} />
              </div>
            )
          )
        }}
      />
    </section>
  )
}

export function Warnings({ merge: { warnings } }: { merge: Merge }) {
  if (warnings.length === 0) return null
  const items = warnings.map(({ message }) => <li key={message}>{message}</li>)
  const rest = items.slice(WARNINGS_SHOWN)
  return (
    <Note tone="attention">
      <ul aria-label="Warnings" className="flex flex-col gap-1">
        {items.slice(0, WARNINGS_SHOWN)}
      </ul>
      {rest.length > 0 && (
        <details className="mt-1">
          <summary className="cursor-pointer text-muted">{counted(rest.length, 'more warning')}</summary>
          <ul className="mt-1 flex flex-col gap-1">{rest}</ul>
        </details>
      )}
    </Note>
  )
}

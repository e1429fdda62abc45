import type { Branch } from '@anabranch/core'
import { client } from '../data/client.ts'
import { saveDownload } from '../data/downloads.ts'
import { useApi } from '../data/queries.ts'
import { PreviewedFiles } from '../diff/FileList.tsx'
import { useAction } from '../ui/action.ts'
import { Note, Pending } from '../ui/states.tsx'
import { Pane } from './Pane.tsx'

export function PatchPane({ branch }: { branch: Branch }) {
  const input = { params: { step: branch.head } }
  const { data: work, error, refetch } = useApi('fixed', 'GET /steps/:step/work', input)
  const loadLines = async (path: string) =>
    (await client.call('GET /steps/:step/work', { ...input, query: { path } })).files
  const name = `anabranch-${branch.number}.patch`
  const download = useAction(async () =>
    saveDownload(await client.call('GET /steps/:step/work/patch', input), name),
  )
  return (
    <Pane counts={work?.counts} action={{ ...download, label: 'Download', disabled: !work?.files.length }}>
      <p className="text-muted">
        All that the branch changed, without your own edits. Use it with <code>git apply {name}</code>.
      </p>
      {work ? (
        <PreviewedFiles files={work.files} loadLines={loadLines} />
      ) : (
        <Pending error={error} onRetry={refetch} />
      )}
      {work?.files.length === 0 && <Note>The branch has changed no file.</Note>}
    </Pane>
  )
}

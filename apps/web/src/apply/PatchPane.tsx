import type { Branch, HeldBack } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { saveDownload } from '../data/downloads.ts'
import { useApi } from '../data/queries.ts'
import { PreviewedFiles } from '../diff/FileList.tsx'
import { HeldBackFiles, pathsOf } from '../privacy/HeldBackFiles.tsx'
import { useAction } from '../ui/action.ts'
import { Note, Pending } from '../ui/states.tsx'
import { Pane } from './Pane.tsx'

export function PatchPane({ branch }: { branch: Branch }) {
  const [included, setIncluded] = useState<readonly HeldBack[]>([])
  const input = { params: { step: branch.head }, query: { includeIgnored: pathsOf(included).join('\n') } }
  const {
    data: work,
    error,
    refetch,
  } = useApi('fresh', 'GET /steps/:step/work', input, { keepPrevious: true })
  const loadLines = async (path: string) =>
    (await client.call('GET /steps/:step/work', { ...input, query: { ...input.query, path } })).files
  const name = `anabranch-${branch.number}.patch`
  const download = useAction(async () =>
    saveDownload(await client.call('GET /steps/:step/work/patch', input), name),
  )
  return (
    <Pane counts={work?.counts} action={{ ...download, label: 'Download', disabled: !work?.files.length }}>
      <p className="text-muted">
        What the branch changed, without your own edits or what you have committed of it. Use it with{' '}
        <code>git apply {name}</code>.
      </p>
      <HeldBackFiles heldBack={work?.heldBack ?? []} included={included} onChange={setIncluded} />
      {work ? (
        <PreviewedFiles files={work.files} loadLines={loadLines} />
      ) : (
        <Pending error={error} onRetry={refetch} />
      )}
      {work?.files.length === 0 && (
        <Note>The branch has changed no {work.heldBack.length > 0 && 'other '}file.</Note>
      )}
    </Pane>
  )
}

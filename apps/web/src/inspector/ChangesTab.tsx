import type { Step } from '@anabranch/core'
import { Download, FileDiff, FileText, ListFilter } from 'lucide-react'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { AskedEdit } from '../diff/AskedEdit.tsx'
import { ChangeList } from '../diff/FileList.tsx'
import { useSharedDownload } from '../privacy/use-shared-download.tsx'
import { ReviewBar } from '../review/ReviewBar.tsx'
import { openFile, type Scope, usePanel } from '../state/inspector-panel.ts'
import type { Selection } from '../state/selection.ts'
import { showStepsOfFile } from '../state/step-filter.ts'
import { useEntry } from '../transcript/entries.ts'
import { isAskedEdit } from '../transcript/ToolStep.tsx'
import { Button, IconButton } from '../ui/Button.tsx'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { Segmented } from '../ui/Segmented.tsx'
import { EmptyState, Pending } from '../ui/states.tsx'

const SCOPES = [
  { value: 'parent', label: 'This step', nothing: 'This step changed no files' },
  { value: 'fork', label: 'Since the fork', nothing: 'No file has changed since the fork' },
  { value: 'start', label: 'Whole run', nothing: 'No file has changed since the run began' },
] as const

const setScope = (scope: Scope) => usePanel.setState({ scope })

function ImportedEdit({ step }: { step: Step }) {
  const { data, error, refetch } = useEntry(step)
  if (!data) return <Pending error={error} onRetry={refetch} className="mx-4" />
  return (
    <Scroller key={step.id} label="Changed files" className="flex-1 px-4 pb-4">
      <AskedEdit step={step} call={data.call} />
    </Scroller>
  )
}

export function ChangesTab({ step, branch, following }: Selection) {
  const wanted = usePanel((panel) => panel.scope) ?? (following ? 'fork' : 'parent')
  const scopes = SCOPES.filter(({ value }) => value !== 'fork' || branch.forkedFrom)
  const index = scopes.findIndex(({ value }) => value === wanted)
  const scope = scopes[index] ?? SCOPES[2]
  const wider = index >= 0 ? scopes[index + 1] : undefined
  const against = scope.value === 'fork' ? (branch.forkedFrom ?? 'start') : scope.value
  const input = { params: { step: step.id }, query: { against } }
  const { data, error, refetch } = useApi('fixed', 'GET /steps/:step/changes', input, { keepPrevious: true })
  const asked = scope.value === 'parent' && isAskedEdit(step)
  const download = useSharedDownload()
  const requestPatch = (included: string[]) =>
    client.call('GET /steps/:step/patch', {
      ...input,
      query: { against, includeIgnored: included.join('\n') },
    })

  return (
    <>
      {download.dialog}
      <div className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2.5">
        <Segmented label="Compare with" options={scopes} value={scope.value} onChange={setScope} />
        {!!data?.files.length && (
          <span className="ml-auto flex items-center gap-1 text-sm">
            {data.files.length > 1 && <ChangeCounts {...data.counts} />}
            <IconButton
              icon={Download}
              label="Download the patch"
              className="-mr-1.25"
              onClick={() => download.run(requestPatch, `${step.id}.patch`)}
            />
          </span>
        )}
      </div>
      {!data && <Pending error={error} onRetry={refetch} className="mx-4" />}
      {data?.files.length === 0 && asked && <ImportedEdit step={step} />}
      {data?.files.length === 0 && !asked && (
        <EmptyState icon={FileDiff} title={scope.nothing}>
          {step.detail.imported && <p>An imported log holds no files.</p>}
          {wider && (
            <Button variant="link" onClick={() => setScope(wider.value)}>
              {wider.value === 'fork'
                ? 'Show the changes since the fork'
                : 'Show the changes of the whole run'}
            </Button>
          )}
        </EmptyState>
      )}
      {!!data?.files.length && (
        <Scroller
          key={following ? `${branch.id} ${against}` : `${data.from} ${data.to}`}
          label="Changed files"
          className="flex-1 px-4 pb-4"
        >
          <ChangeList
            changes={data}
            branch={branch.id}
            actions={({ path, after }) => (
              <>
                <IconButton
                  icon={ListFilter}
                  label="Show the steps that touched this file"
                  className="-mr-2"
                  onClick={() => showStepsOfFile(path)}
                />
                {after && (
                  <IconButton icon={FileText} label={`Open ${path}`} onClick={() => openFile(path)} />
                )}
              </>
            )}
          />
        </Scroller>
      )}
      <ReviewBar branch={branch} step={step.id} />
    </>
  )
}

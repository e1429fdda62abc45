import { type FileContent, formatBytes, type Step } from '@anabranch/core'
import { ArrowLeft, FileQuestion, Pencil } from 'lucide-react'
import { useApi } from '../../data/queries.ts'
import { CopyOrDownloadFile } from '../../diff/CopyOrDownload.tsx'
import { canRender, RenderedFile } from '../../previews/RenderedFile.tsx'
import { startEditing } from '../../state/editing.ts'
import { switchPanel, usePanel } from '../../state/inspector-panel.ts'
import { hasCode } from '../../ui/action.ts'
import { IconButton } from '../../ui/Button.tsx'
import { Scroller } from '../../ui/Scroller.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { revealUnseen } from '../../ui/safe-text.ts'
import { EmptyState, ErrorNote, Loading } from '../../ui/states.tsx'
import { BlamedLines } from './BlamedLines.tsx'

const VIEWS = [
  { value: 'rendered', label: 'Rendered' },
  { value: 'source', label: 'Source' },
] as const

function Content({ step, file, source }: { step: Step; file: FileContent; source: boolean }) {
  const { path, text, binary, type, size } = file
  if (canRender(file) && (!source || text === null))
    return <RenderedFile step={step.id} file={file} label={`${path}, rendered`} />
  if (text === null) {
    return (
      <EmptyState
        icon={FileQuestion}
        title={`${binary ? 'A binary file' : 'A very large file'} of ${formatBytes(size)}`}
      >
        Download it to open it elsewhere.
      </EmptyState>
    )
  }
  if (type === 'symlink') {
    return (
      <EmptyState title="A symbolic link">
        <code className="wrap-anywhere">{revealUnseen(text)}</code>
      </EmptyState>
    )
  }
  if (text === '') return <EmptyState title="An empty file" />
  return (
    <Scroller label={`Lines of ${path}`} className="flex-1">
      <BlamedLines step={step.id} path={path} text={text} />
    </Scroller>
  )
}

export function FileView({ step, path }: { step: Step; path: string }) {
  const input = { params: { step: step.id }, query: { path } }
  const {
    data: file,
    error,
    refetch,
  } = useApi('fixed', 'GET /steps/:step/file', input, { keepPrevious: true })
  const source = usePanel((panel) => panel.source ?? false)
  const absent = hasCode(error, 'unknown-path')
  const isText = typeof file?.text === 'string' && file.type !== 'symlink'
  return (
    <>
      <div className="flex shrink-0 items-center gap-1 border-b px-2.75 py-1.5">
        <IconButton
          icon={ArrowLeft}
          label="Back to the files"
          onClick={() => switchPanel({ file: undefined })}
        />
        <code className="min-w-0 flex-1 wrap-anywhere">{revealUnseen(path)}</code>
        {isText && canRender(file) && (
          <Segmented
            label="Show the file as"
            options={VIEWS}
            value={source ? 'source' : 'rendered'}
            onChange={(view) => usePanel.setState({ source: view === 'source' })}
          />
        )}
        {isText && (
          <IconButton
            icon={Pencil}
            label="Edit this file and fork"
            onClick={() => startEditing(step.id, path)}
          />
        )}
        {file && <CopyOrDownloadFile file={file} />}
      </div>
      {absent && <EmptyState icon={FileQuestion} title="This file does not exist at this step" />}
      {!absent && <ErrorNote error={error} onRetry={refetch} className="m-4" />}
      {file ? <Content step={step} file={file} source={source} /> : !error && <Loading />}
    </>
  )
}

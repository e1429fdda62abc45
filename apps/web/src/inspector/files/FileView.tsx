import { AnabranchError, type FileContent, formatBytes, type Step } from '@anabranch/core'
import { ArrowLeft, Download, FileQuestion, Pencil } from 'lucide-react'
import { useApi } from '../../data/queries.ts'
import { imageTypeOf, StoredImage } from '../../diff/StoredImage.tsx'
import { revealUnseen } from '../../diff/safe-text.ts'
import { IconButton } from '../../ui/Button.tsx'
import { CopyButton } from '../../ui/CopyButton.tsx'
import { EmptyState, ErrorNote, Loading } from '../../ui/states.tsx'
import { startEditing } from '../editing.ts'
import { downloadObject } from '../OutputDialog.tsx'
import { turnPanel } from '../panel.ts'
import { Scroller } from '../Scroller.tsx'
import { BlamedLines } from './BlamedLines.tsx'

function Content({ step, file }: { step: Step; file: FileContent }) {
  const { path, text, binary, type, size, hash } = file
  const image = binary ? imageTypeOf(path) : undefined
  if (image) {
    return (
      <div className="p-4">
        <StoredImage hash={hash} type={image} alt={path} />
      </div>
    )
  }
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
  const absent = error instanceof AnabranchError && error.code === 'unknown-path'
  const isText = typeof file?.text === 'string' && file.type !== 'symlink'
  return (
    <>
      <div className="flex shrink-0 items-center gap-1 border-b px-2.75 py-1.5">
        <IconButton
          icon={ArrowLeft}
          label="Back to the files"
          onClick={() => turnPanel({ file: undefined })}
        />
        <code className="min-w-0 flex-1 wrap-anywhere">{revealUnseen(path)}</code>
        {isText && (
          <IconButton
            icon={Pencil}
            label="Edit this file and fork"
            onClick={() => startEditing(step.id, path)}
          />
        )}
        {isText && <CopyButton text={file.text ?? ''} label="Copy the file" />}
        {file && (
          <IconButton
            icon={Download}
            label="Download the file"
            onClick={() => downloadObject(file.hash, path.replace(/^.*\//, ''))}
          />
        )}
      </div>
      {absent && <EmptyState icon={FileQuestion} title="This file does not exist at this step" />}
      {!absent && <ErrorNote error={error} onRetry={refetch} className="m-4" />}
      {file ? <Content step={step} file={file} /> : !error && <Loading />}
    </>
  )
}

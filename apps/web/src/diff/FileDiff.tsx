import { type BranchId, type ChangedFile, type Changes, formatBytes } from '@anabranch/core'
import { clsx } from 'clsx'
import { type ReactNode, useState } from 'react'
import { useApi } from '../data/queries.ts'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { Chevron } from '../ui/Fold.tsx'
import { splitPath } from '../ui/paths.ts'
import { revealUnseen } from '../ui/safe-text.ts'
import { Pending } from '../ui/states.tsx'
import { DiffLines } from './DiffLines.tsx'
import { imageTypeOf, StoredImage } from './StoredImage.tsx'

interface DiffBodyProps {
  file: ChangedFile
  /** The comparison that the file came from, so that lines which were left out of it can be loaded. */
  between?: Pick<Changes, 'from' | 'to'>
  numbers?: boolean
  /** The branch whose work this is, if its lines take comments and its hunks can be dropped. */
  branch?: BranchId
}

const reviewOf = ({ branch, file, between }: DiffBodyProps) => branch && between && { branch, file, between }

const TYPE_NAMES = { file: 'a plain file', executable: 'executable', symlink: 'a symbolic link' }

/** What the lines alone do not tell. */
function factsOf({ renamedFrom, before, after, binary }: ChangedFile): string[] {
  const sizes = [before, after].flatMap((version) => (version ? [formatBytes(version.size)] : []))
  return [
    before?.leftOut && !after?.leftOut && 'Its earlier content was not recorded',
    after?.leftOut && 'Not recorded: it is too large, unreadable or no ordinary file',
    renamedFrom !== null && `Renamed from ${revealUnseen(renamedFrom)}`,
    after &&
      after.type !== (before?.type ?? 'file') &&
      `${before ? 'Now' : 'It is'} ${TYPE_NAMES[after.type]}`,
    binary && before?.hash !== after?.hash && `Binary file, ${sizes.join(' → ')}`,
    !(before && after) && (before ?? after)?.size === 0 && 'Empty file',
  ].filter((fact) => typeof fact === 'string')
}

function Pictures({ file }: { file: ChangedFile }) {
  const type = imageTypeOf(file.path)
  if (!type || !file.binary) return null
  return (
    <div className="flex gap-2 px-2.5 pb-2.5">
      {file.before && <StoredImage hash={file.before.hash} type={type} alt={`${file.path} before`} />}
      {file.after && <StoredImage hash={file.after.hash} type={type} alt={`${file.path} after`} />}
    </div>
  )
}

function LateLines(props: DiffBodyProps) {
  const { file, between, numbers } = props
  const { data, error, refetch } = useApi(
    'fixed',
    'GET /steps/:step/changes',
    between
      ? { params: { step: between.to }, query: { against: between.from ?? 'start', path: file.path } }
      : null,
  )
  if (between && !data) return <Pending error={error} onRetry={refetch} className="m-2.5" />
  const hunks = data?.files.find(({ path }) => path === file.path)?.hunks
  if (hunks) return <DiffLines hunks={hunks} path={file.path} numbers={numbers} review={reviewOf(props)} />
  return (
    <p className="px-2.5 py-2 text-sm text-muted">
      This change is too large to show here. The patch has all of it.
    </p>
  )
}

/** A file's change without a frame, as for a table cell. */
export function DiffBody(props: DiffBodyProps) {
  const { file, numbers } = props
  const facts = factsOf(file)
  return (
    <>
      {facts.length > 0 && (
        <p className="px-2.5 py-2 text-sm text-muted wrap-anywhere">{facts.join(' · ')}</p>
      )}
      <Pictures file={file} />
      {file.hunks === null && !file.before?.leftOut && !file.after?.leftOut && <LateLines {...props} />}
      {!!file.hunks?.length && (
        <DiffLines hunks={file.hunks} path={file.path} numbers={numbers} review={reviewOf(props)} />
      )}
    </>
  )
}

export function FilePath({ path }: { path: string }) {
  const [folder, name] = splitPath(revealUnseen(path))
  return (
    <code className="min-w-0 wrap-anywhere">
      <span className="text-muted">{folder}</span>
      <wbr />
      {name}
    </code>
  )
}

/** A file's change in a frame that folds. `actions` go in its heading. */
export function FileDiff({ actions, ...body }: DiffBodyProps & { actions?: ReactNode }) {
  const { file } = body
  const [open, setOpen] = useState(file.after !== null || file.removed < 40)
  return (
    <section
      aria-label={`Changes to ${file.path}`}
      className="overflow-clip rounded-md border bg-surface text-ink"
    >
      <div
        className={clsx(
          'sticky top-0 z-1 flex min-h-8 items-center gap-2 bg-surface pr-2.5',
          open && 'border-b',
        )}
      >
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex min-w-0 flex-1 items-center gap-1 self-stretch py-1 pl-1.5 text-left -outline-offset-2"
        >
          <Chevron open={open} />
          <FilePath path={file.path} />
        </button>
        {actions}
        {!(file.before && file.after) && (
          <span className="text-sm text-muted">{file.after ? 'new' : 'deleted'}</span>
        )}
        {!file.binary && <ChangeCounts added={file.added} removed={file.removed} />}
      </div>
      {open && <DiffBody {...body} />}
    </section>
  )
}

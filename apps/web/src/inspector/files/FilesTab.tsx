import {
  type Branch,
  type ChangedFile,
  counted,
  type Directory,
  formatBytes,
  type Step,
  type StepId,
} from '@anabranch/core'
import { File, FilePlus, FileSymlink, FolderOpen } from 'lucide-react'
import { useApi } from '../../data/queries.ts'
import { startEditing } from '../../state/editing.ts'
import { openFile, usePanel } from '../../state/inspector-panel.ts'
import { Button } from '../../ui/Button.tsx'
import { ChangeCounts } from '../../ui/ChangeCounts.tsx'
import { Chevron, useFold } from '../../ui/Fold.tsx'
import { Scroller } from '../../ui/Scroller.tsx'
import { revealUnseen } from '../../ui/safe-text.ts'
import { EmptyState, ErrorNote, Loading } from '../../ui/states.tsx'
import { Windowed } from '../../ui/Windowed.tsx'
import { FileView } from './FileView.tsx'

const ROW_HEIGHT = 26

interface ListingProps {
  step: StepId
  path: string
  depth: number
  changed: readonly ChangedFile[]
}

function ListingRow({ entry, ...listing }: ListingProps & { entry: Directory['entries'][number] }) {
  const path = listing.path === '' ? entry.name : `${listing.path}/${entry.name}`
  const changed = listing.changed.filter((file) => file.path === path || file.path.startsWith(`${path}/`))
  const [open, toggle] = useFold(`directory.${path}`, changed.length > 0 && listing.changed.length <= 20)
  const isDirectory = entry.type === 'directory'
  const Icon = entry.type === 'symlink' ? FileSymlink : File
  const sum = (side: 'added' | 'removed') => changed.reduce((total, file) => total + file[side], 0)
  return (
    <div>
      <button
        type="button"
        aria-expanded={isDirectory ? open : undefined}
        onClick={isDirectory ? toggle : () => openFile(path)}
        style={{ paddingLeft: 16 + listing.depth * 14 }}
        className="flex h-6.5 w-full items-center gap-1.5 pr-4 text-left -outline-offset-2 hover:bg-hover"
      >
        {isDirectory ? <Chevron open={open} /> : <Icon className="text-muted" />}
        <code className="min-w-0 flex-1 truncate">{revealUnseen(entry.name)}</code>
        {changed.length > 0 && !(isDirectory && open) && (
          <ChangeCounts added={sum('added')} removed={sum('removed')} className="text-sm" />
        )}
        {changed.length === 0 && entry.size !== null && (
          <span className="text-sm text-muted tabular-nums">{formatBytes(entry.size)}</span>
        )}
      </button>
      {isDirectory && open && (
        <Listing step={listing.step} path={path} depth={listing.depth + 1} changed={changed} />
      )}
    </div>
  )
}

function Listing(props: ListingProps) {
  const input = { params: { step: props.step }, query: { path: props.path } }
  const { data, error, refetch } = useApi('fixed', 'GET /steps/:step/directory', input, {
    keepPrevious: true,
  })
  if (error) return <ErrorNote error={error} onRetry={refetch} className="mx-4" />
  if (!data) return props.depth === 0 && <Loading />
  if (data.entries.length === 0)
    return <EmptyState icon={FolderOpen} title="There are no files at this step" />
  return (
    <Windowed
      count={data.entries.length}
      rowHeight={ROW_HEIGHT}
      row={(index) => {
        const entry = data.entries[index]
        return entry && <ListingRow key={entry.name} {...props} entry={entry} />
      }}
    />
  )
}

export function FilesTab({ step, branch }: { step: Step; branch: Branch }) {
  const file = usePanel((panel) => panel.file)
  const input = { params: { step: step.id }, query: { against: branch.forkedFrom ?? 'start' } }
  const changes = useApi('fixed', 'GET /steps/:step/changes', file === undefined ? input : null, {
    keepPrevious: true,
  })
  if (file !== undefined) return <FileView key={file} step={step} path={file} />
  return (
    <>
      <div className="flex shrink-0 items-center justify-between gap-2 py-1.5 pr-2 pl-4">
        <p className="truncate text-sm text-muted">
          {step.detail.imported
            ? 'An imported log holds no files.'
            : changes.data &&
              `${counted(changes.data.files.length, 'file')} changed since the ${branch.forkedFrom ? 'fork' : 'start'}`}
        </p>
        <Button variant="ghost" size="small" icon={FilePlus} onClick={() => startEditing(step.id, '')}>
          New file
        </Button>
      </div>
      <ErrorNote error={changes.error} onRetry={changes.refetch} className="mx-4" />
      <Scroller label="Files" className="flex-1 pb-3">
        <Listing step={step.id} path="" depth={0} changed={changes.data?.files ?? []} />
      </Scroller>
    </>
  )
}

import { clsx } from 'clsx'
import { ListFilter } from 'lucide-react'
import { setStepFilter, useStepFilter } from '../state/step-filter.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazilyWithField } from '../ui/lazily.tsx'
import { Popover } from '../ui/Popover.tsx'
import { splitPath } from '../ui/paths.ts'

const FilePicker = lazilyWithField('FilePicker', () => import('./FilePicker.tsx'))

const KINDS = [
  ['all', 'all steps'],
  ['edits', 'edits'],
  ['failures', 'failures'],
] as const

const CHOICE =
  'h-6 rounded-md px-1.5 whitespace-nowrap text-muted transition-colors hover:text-ink aria-pressed:bg-hover aria-pressed:text-ink'

/** In the footer: which steps the graph draws. */
export function FilterBar() {
  const filter = useStepFilter()
  const path = filter.kind === 'file' ? filter.path : undefined
  const file = (
    <button
      type="button"
      title={path}
      aria-pressed={path !== undefined}
      className={clsx(CHOICE, 'max-w-44 truncate')}
    >
      {path === undefined ? 'one file…' : splitPath(path)[1]}
    </button>
  )
  return (
    <div role="toolbar" aria-label="Steps to show" className="flex shrink-0 items-center">
      <ListFilter className={clsx('mr-1.5', filter.kind === 'all' ? 'text-muted' : 'text-accent')} />
      {KINDS.map(([kind, label]) => (
        <button
          key={kind}
          type="button"
          aria-pressed={filter.kind === kind}
          onClick={() => setStepFilter({ kind })}
          className={CHOICE}
        >
          {label}
        </button>
      ))}
      <Popover label="Choose a file" className="w-120" trigger={file}>
        {(close) => (
          <Boundary>
            <FilePicker onDone={close} />
          </Boundary>
        )}
      </Popover>
    </div>
  )
}

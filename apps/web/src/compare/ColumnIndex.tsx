import { StateIcon, stateOf } from '../ui/status.tsx'
import type { Column } from './comparison.ts'

/** Every outcome at a glance, for when the columns do not fit on the screen. */
export function ColumnIndex({ columns, onShow }: { columns: readonly Column[]; onShow(at: number): void }) {
  return (
    <nav
      aria-label="Columns"
      className="flex max-h-24 shrink-0 flex-wrap gap-1.5 overflow-y-auto border-b bg-surface px-3.5 py-2"
    >
      {columns.map(({ branch, name, check }, at) => (
        <button
          key={branch.id}
          type="button"
          title={name}
          onClick={() => onShow(at)}
          className="flex h-6 items-center gap-1.5 rounded-md border px-2 text-sm tabular-nums transition-colors hover:bg-hover"
        >
          <StateIcon state={stateOf(branch)} />
          {branch.number}
          {check && check.runs > 1 && (
            <span className="text-muted">
              {' '}
              {check.passes}/{check.runs}
            </span>
          )}
        </button>
      ))}
    </nav>
  )
}

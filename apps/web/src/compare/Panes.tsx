import type { ReactNode } from 'react'
import { ColumnHeading } from './ColumnHeading.tsx'
import type { Column } from './comparison.ts'

/** A full-height pane for each branch. Each scrolls by itself. */
export function Panes(props: { columns: readonly Column[]; children(column: Column): ReactNode }) {
  return (
    <div className="flex min-h-0 flex-1 divide-x overflow-x-auto bg-surface">
      {props.columns.map((column) => (
        <div key={column.branch.id} className="flex min-w-85 flex-1 flex-col">
          <div className="border-b px-4 py-2.5">
            <ColumnHeading column={column} />
          </div>
          {props.children(column)}
        </div>
      ))}
    </div>
  )
}

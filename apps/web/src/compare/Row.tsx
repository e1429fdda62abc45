import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { Column } from './comparison.ts'

export const CELL = 'border-r border-b px-3.5 py-2.5 align-top last:border-r-0'
export const ROW_HEADING = clsx(CELL, 'sticky left-0 z-2 bg-surface text-left font-normal wrap-anywhere')

interface RowProps {
  heading: ReactNode
  columns: readonly Column[]
  /** The cells have no padding. */
  flush?: boolean
  children(column: Column): ReactNode
}

/** One line of the table, with a cell for each branch. */
export function Row({ heading, columns, flush, children }: RowProps) {
  return (
    <tr>
      <th scope="row" className={clsx(ROW_HEADING, 'text-muted')}>
        {heading}
      </th>
      {columns.map((column) => (
        <td key={column.branch.id} data-branch={column.name} className={clsx(CELL, flush && 'p-0!')}>
          {children(column)}
        </td>
      ))}
    </tr>
  )
}

/** A line that spans the table, and stays in view when it scrolls sideways. */
export function WideRow({ columns, children }: { columns: readonly Column[]; children: ReactNode }) {
  return (
    <tr>
      <td colSpan={columns.length + 1} className={CELL}>
        <div className="sticky left-3.5 w-fit max-w-[min(60rem,100vw-3rem)]">{children}</div>
      </td>
    </tr>
  )
}

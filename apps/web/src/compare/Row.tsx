import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { Column } from './comparison.ts'

export const HEADING_WIDTH = 184
export const CELL = 'border-r border-b px-3.5 py-2.5 align-top last:border-r-0'
const ROW_HEADING = clsx(CELL, 'sticky left-0 z-2 bg-surface text-left font-normal wrap-anywhere text-muted')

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
      <th scope="row" className={ROW_HEADING}>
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

/** A line with one cell for all branches, which stays in view when the table scrolls sideways. */
export function WideRow(props: Pick<RowProps, 'heading' | 'columns'> & { children: ReactNode }) {
  return (
    <tr>
      <th scope="row" className={ROW_HEADING}>
        {props.heading}
      </th>
      <td colSpan={props.columns.length} className={CELL}>
        <div className="sticky w-fit max-w-[min(60rem,100vw-16rem)]" style={{ left: HEADING_WIDTH + 14 }}>
          {props.children}
        </div>
      </td>
    </tr>
  )
}

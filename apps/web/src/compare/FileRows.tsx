import { type BranchId, counted } from '@anabranch/core'
import { useState } from 'react'
import { DiffBody } from '../diff/FileDiff.tsx'
import { Button } from '../ui/Button.tsx'
import { ChangeCounts } from '../ui/ChangeCounts.tsx'
import { Chevron } from '../ui/Fold.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import type { ChangesByBranch } from './changes.ts'
import type { Column } from './comparison.ts'
import type { FileCell, FileRow, Picks } from './file-table.ts'
import { Row, WideRow } from './Row.tsx'

const PAGE = 100
/** A longer name would be cut off before the part that tells it from its siblings'. */
const LONGEST_NAME = 24
/** The first file opens by itself, unless its diff would push all the others off the screen. */
const OPENS_UP_TO_LINES = 60

interface FileRowsProps {
  columns: readonly Column[]
  rows: readonly FileRow[]
  changes: ChangesByBranch
  picks: Picks
  onPick(picks: Picks): void
}

const isShort = ({ cells }: FileRow) =>
  [...cells.values()].every(({ file }) => file.added + file.removed <= OPENS_UP_TO_LINES)

export function FileRows({ rows, ...table }: FileRowsProps) {
  const [limit, setLimit] = useState(PAGE)
  if (rows.length === 0) {
    return (
      <Row heading="Files" columns={table.columns}>
        {() => <span className="text-muted">unchanged</span>}
      </Row>
    )
  }
  return (
    <>
      {rows.slice(0, limit).map((row, at) => (
        <OneFile key={row.path} row={row} opens={at === 0 && isShort(row)} {...table} />
      ))}
      {rows.length > limit && (
        <WideRow heading={counted(rows.length - limit, 'more file')} columns={table.columns}>
          <Button variant="link" onClick={() => setLimit(limit + PAGE)}>
            Show {Math.min(PAGE, rows.length - limit)}
          </Button>
        </WideRow>
      )}
    </>
  )
}

function OneFile(props: Omit<FileRowsProps, 'rows'> & { row: FileRow; opens: boolean }) {
  const { row, opens, columns, changes, picks, onPick } = props
  const [toggled, setToggled] = useState<boolean>()
  const open = toggled ?? opens
  const path = revealUnseen(row.path)

  function pick(branch: BranchId, ticked: boolean) {
    const others = picks[branch]?.filter((each) => each !== row.path) ?? []
    onPick({ ...picks, [branch]: ticked ? [...others, row.path] : others })
  }

  const heading = (
    <button
      type="button"
      aria-expanded={open}
      onClick={() => setToggled(!open)}
      className="-ml-1 flex w-full gap-0.5 rounded-sm text-left"
    >
      <Chevron open={open} className="mt-0.75" />
      <span className="min-w-0">
        <code className="text-ink">{path}</code>{' '}
        {row.overlap && (
          <span title="Branches changed it in different ways" className="inline-block text-xs text-attention">
            overlap
          </span>
        )}
      </span>
    </button>
  )
  return (
    <>
      <Row heading={heading} columns={columns}>
        {({ branch, name }) => {
          const cell = row.cells.get(branch.id)
          if (!cell) return <span className="text-muted">unchanged</span>
          return (
            <Checkbox
              aria-label={`Pick ${path} from ${name}`}
              checked={picks[branch.id]?.includes(row.path) ?? false}
              onChange={(ticked) => pick(branch.id, ticked)}
              className="max-w-full align-top"
            >
              <ChangeSummary cell={cell} columns={columns} />
            </Checkbox>
          )
        }}
      </Row>
      {open && (
        <Row heading={<span className="text-xs">against the fork point</span>} columns={columns} flush>
          {({ branch }) => {
            const cell = row.cells.get(branch.id)
            return (
              cell && (
                <DiffBody
                  file={cell.file}
                  between={changes.get(branch.id)}
                  branch={branch.id}
                  numbers={false}
                />
              )
            )
          }}
        </Row>
      )}
    </>
  )
}

function ChangeSummary({ cell: { file, sameAs }, columns }: { cell: FileCell; columns: readonly Column[] }) {
  const twin = columns.find(({ branch }) => branch.id === sameAs)
  if (twin) {
    return (
      <span className="truncate text-muted">
        same as <bdi>{twin.name.length > LONGEST_NAME ? twin.branch.number : twin.name}</bdi>
      </span>
    )
  }
  const facts = [
    file.binary && 'binary',
    !file.before && 'new',
    !file.after && 'deleted',
    file.renamedFrom !== null && `renamed to ${revealUnseen(file.path)}`,
  ].filter(Boolean)
  return (
    <>
      {!file.binary && <ChangeCounts added={file.added} removed={file.removed} />}
      <span className="truncate text-sm text-muted"> {facts.join(', ')}</span>
    </>
  )
}

import { type Branch, isActive } from '@anabranch/core'
import { Combine } from 'lucide-react'
import type { ReactNode } from 'react'
import { useActivity } from '../data/activity.ts'
import { useApi } from '../data/queries.ts'
import { CopyOrDownloadFile, CopyOrDownloadText } from '../diff/CopyOrDownload.tsx'
import { PlainText } from '../diff/PlainText.tsx'
import { ActivityLabel } from '../graph/TipWork.tsx'
import { Markdown } from '../markdown/Markdown.tsx'
import { canRender, RenderedFile, rendersByName } from '../previews/RenderedFile.tsx'
import { Button } from '../ui/Button.tsx'
import { Select } from '../ui/fields.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { Pending } from '../ui/states.tsx'
import { StateLabel, stateOf } from '../ui/status.tsx'
import type { ChangesByBranch } from './changes.ts'
import type { Column } from './comparison.ts'
import { answerOf } from './outcome-cells.tsx'
import { Panes } from './Panes.tsx'

const PLAIN_PROSE = /\.(txt|rst|adoc|tex|org)$/i

interface ReadingProps {
  columns: readonly Column[]
  changes: ChangesByBranch
  path: string | undefined
  onChange(path: string | undefined): void
  onCombine(): void
}

function readablePaths(changes: ChangesByBranch): string[] {
  const written = [...changes.values()].flatMap(({ files }) => files.filter(({ after }) => after))
  const paths = new Set(written.map(({ path }) => path))
  return [...paths].filter((path) => rendersByName(path) || PLAIN_PROSE.test(path)).sort()
}

/** Answers, or a document that the branches wrote, rendered at full height. */
export function Reading({ columns, changes, path, onChange, onCombine }: ReadingProps) {
  return (
    <>
      <div className="flex items-center justify-between gap-2 border-b bg-surface px-4 py-2.5">
        <Select
          aria-label="Text to read"
          className="h-7! max-w-96 min-w-44!"
          value={path ?? ''}
          onChange={(next) => onChange(next || undefined)}
        >
          <option value="">Answers</option>
          {readablePaths(changes).map((each) => (
            <option key={each} value={each}>
              {revealUnseen(each)}
            </option>
          ))}
        </Select>
        <Button icon={Combine} onClick={onCombine}>
          Combine into one
        </Button>
      </div>
      <Panes columns={columns}>
        {(column) =>
          path ? (
            <Document key={path} column={column} path={path} />
          ) : (
            <>
              <Actions>
                {!isActive(column.branch) && (
                  <CopyOrDownloadText text={() => answerOf(column.branch)} name={column.name} />
                )}
              </Actions>
              <Sheet column={column}>
                <Answer branch={column.branch} />
              </Sheet>
            </>
          )
        }
      </Panes>
    </>
  )
}

const labelOf = ({ name }: Column) => `Text of ${name}`

function Actions({ children }: { children: ReactNode }) {
  return <div className="flex h-8.5 shrink-0 items-center justify-end gap-1 px-2.75">{children}</div>
}

function Sheet({ column, children }: { column: Column; children: ReactNode }) {
  return (
    <Scroller label={labelOf(column)} className="flex-1">
      <div className="mx-auto max-w-180 px-6 pb-5 text-lg/relaxed">{children}</div>
    </Scroller>
  )
}

function Answer({ branch }: { branch: Branch }) {
  const activity = useActivity(branch.id)
  if (activity?.kind === 'writing') return <Markdown text={activity.text} streaming />
  if (isActive(branch)) return <ActivityLabel branch={branch.id} />
  const state = stateOf(branch)
  return (
    <>
      {state !== 'done' && <StateLabel state={state} className="mb-3 text-base" />}
      <Markdown text={answerOf(branch)} />
    </>
  )
}

function Document({ column, path }: { column: Column; path: string }) {
  const input = { params: { step: column.filesAt.id }, query: { path } }
  const { data, error, refetch } = useApi('fixed', 'GET /steps/:step/file', input, { keepPrevious: true })
  if (error && 'kind' in error && error.kind === 'not-found')
    return (
      <Sheet column={column}>
        <p className="pt-8.5 text-muted">This branch has no such file.</p>
      </Sheet>
    )
  if (!data) return <Pending error={error} onRetry={refetch} className="m-4" />
  return (
    <>
      <Actions>
        <CopyOrDownloadFile file={data} />
      </Actions>
      {canRender(data) ? (
        <RenderedFile step={column.filesAt.id} file={data} label={labelOf(column)} />
      ) : data.text === null ? (
        <Sheet column={column}>
          <p className="text-muted">This file is binary, or too large to show.</p>
        </Sheet>
      ) : (
        <Sheet column={column}>
          <PlainText text={data.text} prose />
        </Sheet>
      )}
    </>
  )
}

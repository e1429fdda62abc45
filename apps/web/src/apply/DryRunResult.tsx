import { counted, type FolderConflict, type FolderMerge, type FolderSide } from '@anabranch/core'
import type { ReactNode } from 'react'
import { languageOf } from '../diff/colours.ts'
import { PreviewedFiles } from '../diff/FileList.tsx'
import { PlainText } from '../diff/PlainText.tsx'
import { Button } from '../ui/Button.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { ErrorNote, Note, Notices, Pending } from '../ui/states.tsx'
import { type Choice, ChosenFile } from './choice.tsx'
import type { DryRun } from './use-dry-run.ts'

const CONFLICTS_SHOWN = 20

type SideNames = Record<FolderSide, string>

interface DryRunResultProps {
  dryRun: DryRun<FolderMerge>
  /** What to call the side that is not the branch. */
  place: string
  upToDate: string
  /** One more way to settle conflicts. */
  extraAction?: ReactNode
  /** Lets the user leave out files and hunks. */
  choice?: Choice
}

/** What a dry run found: conflicts with the ways to settle them, or the files that would change. */
export function DryRunResult({ dryRun, place, upToDate, extraAction, choice }: DryRunResultProps) {
  const { preview, error, prefer, setPrefer } = dryRun
  if (!preview) return <Pending error={error} onRetry={dryRun.reload} label="Comparing" />
  const { state, conflicts, settled, warnings } = preview
  const names = { folder: place, branch: 'the branch' }
  return (
    <>
      <ErrorNote error={error} />
      <Notices notices={warnings} />
      {prefer && settled.length > 0 && (
        <Note tone="attention">
          Where they conflict, {names[prefer]} wins: <Paths paths={settled} />.{' '}
          <Button variant="link" onClick={() => setPrefer(undefined)}>
            Choose again
          </Button>
        </Note>
      )}
      {state === 'up-to-date' && <Note>{upToDate}</Note>}
      {state === 'conflict' && (
        <Note tone="attention">
          <p className="font-semibold">{counted(conflicts.length, 'conflict')}. Nothing has been changed.</p>
          <div className="mt-2 flex flex-wrap gap-2 empty:hidden">
            {conflicts.some(({ choosable }) => choosable) && (
              <>
                <Button onClick={() => setPrefer('folder')}>Prefer {place}</Button>
                <Button onClick={() => setPrefer('branch')}>Prefer the branch</Button>
                {extraAction}
              </>
            )}
            <Button onClick={dryRun.reload}>Look again</Button>
          </div>
        </Note>
      )}
      {conflicts.slice(0, CONFLICTS_SHOWN).map((conflict) => (
        <ConflictCard key={conflict.path} conflict={conflict} names={names} />
      ))}
      {conflicts.length > CONFLICTS_SHOWN && (
        <p className="text-muted">
          Also in conflict: <Paths paths={conflicts.slice(CONFLICTS_SHOWN).map(({ path }) => path)} />
        </p>
      )}
      {(dryRun.byLine || preview.files.some(({ before, after }) => before && after)) && (
        <Checkbox className="self-start text-muted" checked={dryRun.byLine} onChange={dryRun.setByLine}>
          Merge by line only, not by syntax
        </Checkbox>
      )}
      <PreviewedFiles
        key={preview.outcome}
        files={preview.files}
        loadLines={dryRun.loadLines}
        draw={
          choice && state === 'preview' ? (file) => <ChosenFile file={file} choice={choice} /> : undefined
        }
      />
    </>
  )
}

export const Paths = ({ paths }: { paths: readonly string[] }) => (
  <code>{paths.map(revealUnseen).join(', ')}</code>
)

function ConflictCard({
  conflict: { path, message, hunks },
  names,
}: {
  conflict: FolderConflict
  names: SideNames
}) {
  return (
    <section aria-label={`Conflict in ${path}`} className="overflow-clip rounded-md border">
      <p className="px-2.5 py-1.5 wrap-anywhere">
        <code className="mr-2">{revealUnseen(path)}</code> <span className="text-muted">{message}</span>
      </p>
      {hunks.map((hunk, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: hunks have no name, and never move
        <div key={index} className="grid grid-cols-2 divide-x border-t">
          {(['folder', 'branch'] as const).map((side) => (
            <div key={side} className="min-w-0 px-2.5 py-1.5">
              <p className="text-sm text-muted">In {names[side]}</p>
              {hunk[side] === '' ? (
                <p className="text-muted italic">No lines</p>
              ) : (
                <PlainText text={hunk[side]} language={languageOf(path)} />
              )}
            </div>
          ))}
        </div>
      ))}
    </section>
  )
}

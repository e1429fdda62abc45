import { counted, describeAdded, describeImportProblem, type ImportReport, type RunId } from '@anabranch/core'
import { openRun } from '../state/view.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { Note } from '../ui/states.tsx'
import { closeImport } from './importing.ts'

/** Shown when there is more to say than a toast holds: several runs, repaired lines or skipped files. */
export function ImportOutcome({ report: { runs, added, problems, refused } }: { report: ImportReport }) {
  const titles = new Map(runs.map(({ id, title }) => [id, title]))
  function open(run: RunId) {
    closeImport()
    openRun(run)
  }
  const flaws = problems.map(describeImportProblem)
  return (
    <Dialog
      title={`Imported ${counted(runs.length, 'run')}`}
      description="Choose one to open it."
      size="medium"
      onClose={closeImport}
    >
      <ul className="max-h-[40vh] divide-y overflow-auto rounded-md border">
        {added.map((entry) => (
          <li key={entry.run}>
            <button
              type="button"
              onClick={() => open(entry.run)}
              className="flex w-full items-center gap-3 px-3 py-2 text-left -outline-offset-2 transition-colors hover:bg-hover"
            >
              <span dir="auto" className="min-w-0 flex-1 truncate">
                {titles.get(entry.run)}
              </span>
              <span className="text-sm text-muted tabular-nums">{describeAdded(entry)}</span>
            </button>
          </li>
        ))}
      </ul>
      <Remarks
        title={`${counted(refused.length, 'file')} skipped`}
        lines={refused.map(({ error }) => `${error.message} ${error.hint}`)}
      />
      <Remarks title={`${counted(flaws.length, 'thing')} to know`} lines={flaws} />
    </Dialog>
  )
}

function Remarks({ title, lines }: { title: string; lines: string[] }) {
  if (lines.length === 0) return null
  return (
    <Note tone="attention" className="mt-3">
      <p className="font-medium">{title}</p>
      <p className="text-sm leading-relaxed whitespace-pre-line text-muted">{lines.join('\n')}</p>
    </Note>
  )
}

import { useProgress } from '../data/activity.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { ChooseLogs } from './ChooseLogs.tsx'
import { ImportOutcome } from './ImportOutcome.tsx'
import { chooseImport, closeImport, useImporting } from './importing.ts'

export function ImportDialog({ project }: { project: string | null }) {
  const state = useImporting()
  switch (state.stage) {
    case 'working':
      return <Working task={state.task} sending={state.sending} />
    case 'done':
      return <ImportOutcome report={state.report} />
    case 'failed':
      return (
        <Dialog
          title="Import failed"
          onClose={closeImport}
          footer={<Button onClick={chooseImport}>Choose another</Button>}
        >
          <ErrorNote error={state.error} />
        </Dialog>
      )
    default:
      return <ChooseLogs project={project} />
  }
}

function Working({ task, sending }: { task: string; sending: string | null }) {
  const percent = useProgress(task)?.done ?? 0
  return (
    <Dialog title="Importing" onClose={closeImport} footer={<Button onClick={closeImport}>Cancel</Button>}>
      <p className="mb-2 truncate text-muted tabular-nums">{sending ?? `Reading: ${percent}%`}</p>
      <div
        role="progressbar"
        aria-label="Import"
        aria-valuenow={percent}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </div>
    </Dialog>
  )
}

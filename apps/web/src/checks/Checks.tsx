import { Crosshair, ListChecks } from 'lucide-react'
import { useEffect } from 'react'
import { onSelection } from '../state/command-scopes.ts'
import { type Command, useCommands } from '../state/commands.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily, lazilyWithField } from '../ui/lazily.tsx'
import { askForCheck, useCheckDialog, useCheckJobs } from './check-request.ts'

const CheckDialog = lazilyWithField('CheckDialog', () => import('./CheckDialog.tsx'))
const JobStrip = lazily('JobStrip', () => import('./JobStrip.tsx'))

const COMMANDS: Command[] = [
  {
    title: 'Find the step that broke it (bisect)',
    icon: Crosshair,
    ...onSelection(({ branch }) => askForCheck({ bisect: branch }, branch)),
  },
  {
    title: 'Run a check on the selected step',
    icon: ListChecks,
    ...onSelection(({ step, branch }) => askForCheck({ steps: [step.id] }, branch)),
  },
]

const closeDialog = () => useCheckDialog.setState(null, true)

/** Checks and bisections that the user asked for. It stays under both the graph and the comparison. */
export function Checks() {
  useCommands(COMMANDS)
  useEffect(() => closeDialog, [])
  const request = useCheckDialog()
  const jobs = useCheckJobs()
  return (
    <Boundary>
      {jobs.length > 0 && <JobStrip jobs={jobs} />}
      {request && <CheckDialog request={request} onClose={closeDialog} />}
    </Boundary>
  )
}

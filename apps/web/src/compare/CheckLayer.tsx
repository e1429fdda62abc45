import { Crosshair, ListChecks } from 'lucide-react'
import { useEffect } from 'react'
import { type Command, useCommands } from '../app/commands.ts'
import { onSelection } from '../app/run-commands.ts'
import type { Selection } from '../app/selection.ts'
import { useConnection } from '../data/connection.ts'
import { currentGraph } from '../data/graph.ts'
import { refresh } from '../data/queries.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'
import {
  type CheckTarget,
  openCheckDialog,
  useCheckDialog,
  useCheckJobs,
  usualCheck,
} from './check-request.ts'

const CheckDialog = lazily('CheckDialog', () => import('./CheckDialog.tsx'))
const JobStrip = lazily('JobStrip', () => import('./JobStrip.tsx'))

function ask(target: CheckTarget, { branch }: Selection): void {
  const run = currentGraph()?.run
  if (run) openCheckDialog({ ...target, ...usualCheck(run, branch) })
}

const COMMANDS: Command[] = [
  {
    title: 'Find the step that broke it (bisect)',
    icon: Crosshair,
    ...onSelection((selection) => ask({ bisect: selection.branch }, selection)),
  },
  {
    title: 'Run a check on the selected step',
    icon: ListChecks,
    ...onSelection((selection) => ask({ steps: [selection.step.id] }, selection)),
  },
]

/** Checks and bisections that the user asked for. It stays under both the graph and the comparison. */
export function CheckLayer() {
  useCommands(COMMANDS)
  const request = useCheckDialog((state) => state.request)
  const jobs = useCheckJobs()
  // A restarted server has forgotten its jobs, and no event says so.
  useEffect(() => useConnection.subscribe((state) => state === 'live' && void refresh('checks')), [])
  return (
    <Boundary>
      {jobs.length > 0 && <JobStrip jobs={jobs} />}
      {request && (
        <CheckDialog request={request} onClose={() => useCheckDialog.setState({ request: null })} />
      )}
    </Boundary>
  )
}

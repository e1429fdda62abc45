import type { Run } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { Clapperboard, Play } from 'lucide-react'
import { useEffect } from 'react'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { runsQuery } from '../data/runs.ts'
import { ImportPanel } from '../import/ImportPanel.tsx'
import { ConnectModel } from '../models/ConnectModel.tsx'
import { navigate, openRun, useView } from '../state/view.ts'
import { ActionButton } from '../ui/Button.tsx'
import { Card } from '../ui/Card.tsx'
import { RunRow } from '../ui/RunRow.tsx'
import { Pending } from '../ui/states.tsx'
import { ActiveBranches } from './ActiveBranches.tsx'
import { useFirstRun } from './first-run.ts'
import { RunnerBadge } from './Runner.tsx'
import { TaskBox } from './TaskBox.tsx'

const RECENT_RUNS = 5

/** With no run in the address: opens the latest one, or asks for a task. */
export function Start() {
  const { starting, project } = useView()
  const runs = useQuery(runsQuery)
  const projects = useApi('fresh', 'GET /projects', {})
  const kept = runs.data?.filter((run) => !run.archived)
  const here = kept?.filter((run) => project === null || run.project === project)
  useFirstRun(here)

  useEffect(() => {
    if (starting || !here) return
    const [latest] = here
    if (latest) openRun(latest.id, {}, { replace: true })
    else navigate({ starting: true }, { replace: true })
  })

  const error = runs.error ?? projects.error
  return (
    <main className="flex min-h-0 flex-1 overflow-auto">
      {starting && kept && projects.data ? (
        <div className="mx-auto flex h-fit w-160 max-w-full flex-col gap-3 px-4 pt-[9vh] pb-12">
          <div className="mb-1 flex items-end justify-between gap-4">
            <div>
              <h2 className="text-xl font-semibold tracking-tight">What should the agent do?</h2>
              <p className="text-muted">
                It works on a copy of your folder, and you can fork any step that it takes.
              </p>
            </div>
            <RunnerBadge />
          </div>
          <TaskBox projects={projects.data} />
          <ActiveBranches runs={kept} />
          <ConnectModel />
          <DemoOffer />
          <ImportPanel />
          <RecentRuns runs={kept.slice(0, RECENT_RUNS)} />
        </div>
      ) : (
        <Pending className="m-auto max-w-md" error={error} onRetry={() => location.reload()} />
      )}
    </main>
  )
}

function DemoOffer() {
  const start = async () => {
    const branch = await client.call('POST /demo')
    openRun(branch.run, { branch: branch.id })
  }
  return (
    <Card
      label="Demo"
      icon={Clapperboard}
      title="See it work, with no key"
      description="A scripted model drives the real tools on a small sample project."
      button={
        <ActionButton icon={Play} action={start}>
          Run the scripted demo
        </ActionButton>
      }
    />
  )
}

function RecentRuns({ runs }: { runs: readonly Run[] }) {
  if (runs.length === 0) return null
  return (
    <section aria-label="Recent runs" className="mt-3">
      <h2 className="mb-1.5 text-sm font-medium text-muted">Recent runs</h2>
      <ul className="divide-y overflow-hidden rounded-md border bg-surface">
        {runs.map((run) => (
          <li key={run.id}>
            <button
              type="button"
              onClick={() => openRun(run.id)}
              className="flex w-full items-center gap-3 px-3 py-2 -outline-offset-2 transition-colors hover:bg-hover"
            >
              <RunRow run={run} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  )
}

import { type Branch, headline, isActive, needsYou, type Run } from '@anabranch/core'
import { useQueries } from '@tanstack/react-query'
import { useEffect } from 'react'
import { apiQuery, queryClient } from '../data/queries.ts'
import { openRun } from '../state/view.ts'
import { folderName } from '../ui/format.ts'
import { safeProse } from '../ui/safe-text.ts'
import { ErrorNote } from '../ui/states.tsx'
import { STATES, StateIcon, stateOf } from '../ui/status.tsx'

const MOST_LISTED = 8

type Listed = { run: Run; branch: Branch }

const branchesQuery = (run: Run) => apiQuery('fresh', 'GET /runs/:run/branches', { params: { run: run.id } })

/** What needs the user and what is at work, across runs. */
export function ActiveBranches({ runs }: { runs: readonly Run[] }) {
  const busy = runs.filter((run) => run.needsYou > 0 || run.running > 0)
  const answers = useQueries({ queries: busy.map(branchesQuery) })
  const listed = busy.flatMap((run, index) =>
    (answers[index]?.data ?? []).filter((branch) => !branch.archived).map((branch) => ({ run, branch })),
  )
  return (
    <>
      {busy.map((run) => (
        <KeepCurrent key={run.id} run={run} />
      ))}
      <ErrorNote error={answers.find((answer) => answer.error)?.error} />
      <BranchList title="Needs you" rows={listed.filter(({ branch }) => needsYou(branch))} />
      <BranchList title="At work" rows={listed.filter(({ branch }) => isActive(branch))} />
    </>
  )
}

/** A run's event follows each change of a branch's status. */
function KeepCurrent({ run }: { run: Run }) {
  useEffect(() => void queryClient.invalidateQueries({ queryKey: branchesQuery(run).queryKey }), [run])
  return null
}

function BranchList({ title, rows }: { title: string; rows: readonly Listed[] }) {
  if (rows.length === 0) return null
  return (
    <section aria-label={title}>
      <h2 className="mb-1.5 text-sm font-medium text-muted">
        {title}
        {rows.length > MOST_LISTED && ` (${rows.length})`}
      </h2>
      <ul className="max-h-104 divide-y overflow-auto rounded-md border bg-surface">
        {rows.map((row) => (
          <li key={row.branch.id}>
            <BranchRow {...row} />
          </li>
        ))}
      </ul>
    </section>
  )
}

function BranchRow({ run, branch }: Listed) {
  const state = stateOf(branch)
  const words = branch.approval?.command ?? branch.result?.summary ?? branch.instruction
  return (
    <button
      type="button"
      onClick={() => openRun(run.id, { branch: branch.id })}
      className="grid w-full grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-2.5 px-3 py-2 text-left -outline-offset-2 transition-colors hover:bg-hover"
    >
      <StateIcon state={state} silent />
      <bdi className="truncate text-left font-medium">{branch.label}</bdi>{' '}
      <bdi className="max-w-[min(16rem,35vw)] truncate text-xs text-muted">
        {run.project && !run.scripted && `${folderName(run.project)} / `}
        {run.title}
      </bdi>{' '}
      <span className="col-span-2 col-start-2 truncate text-xs text-muted">
        {STATES[state].label}
        {words && `: ${safeProse(headline(words, 200))}`}
      </span>
    </button>
  )
}

import { type Branch, isActive, type Run } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useRef, useState } from 'react'
import { runsQuery } from '../data/runs.ts'
import { useGraphPart } from '../state/open-run.ts'
import { useView } from '../state/view.ts'
import { STATES, stateOf } from '../ui/status.tsx'
import { notifyIdle } from './notifications.ts'

/** Reaches a user who is not looking at the graph: the tab's title, notifications and screen readers. */
export function StatusAlerts() {
  const { data: runs } = useQuery(runsQuery)
  const run = useView((view) => view.run)
  const title = useGraphPart((graph) => graph.run.title)
  const waiting = runs?.reduce((sum, run) => sum + (run.archived ? 0 : run.needsYou), 0) ?? 0
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${title ? `${title} · ` : ''}Anabranch`
  }, [waiting, title])

  const runsBefore = useRef<readonly Run[]>([])
  useEffect(() => {
    const wereRunning = new Set(runsBefore.current.filter((run) => run.running > 0).map((run) => run.id))
    for (const run of runs ?? []) if (run.running === 0 && wereRunning.has(run.id)) notifyIdle(run)
    runsBefore.current = runs ?? []
  }, [runs])

  return <Announcer key={run} />
}

function Announcer() {
  const branches = useGraphPart((graph) => graph.branches)
  const before = useRef(branches)
  const [message, setMessage] = useState('')
  useEffect(() => {
    const hasStopped = (branch: Branch) => {
      const was = before.current?.get(branch.id)
      return before.current && !isActive(branch) && (!was || stateOf(was) !== stateOf(branch))
    }
    const stopped = [...(branches?.values() ?? [])].filter(hasStopped)
    before.current = branches
    if (stopped.length > 0)
      setMessage(stopped.map((branch) => `${branch.label}: ${STATES[stateOf(branch)].label}.`).join(' '))
  }, [branches])
  return (
    <section aria-label="Branch news" aria-live="polite" className="sr-only">
      {message}
    </section>
  )
}

import type { Run } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { Command } from 'cmdk'
import { Check, ChevronDown, Plus } from 'lucide-react'
import { useState } from 'react'
import { runsQuery } from '../data/runs.ts'
import { openRun } from '../state/view.ts'
import { Choice, ChoiceGroup, ChoiceInput, matches } from '../ui/choices.tsx'
import { folderName } from '../ui/format.ts'
import { Popover } from '../ui/Popover.tsx'
import { RunRow } from '../ui/RunRow.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { startAnotherRun } from './app-commands.ts'

/** Typing finds the rest. */
const MOST_LISTED = 100

export function RunSwitcher({ run }: { run: Run | undefined }) {
  const trigger = (
    <button
      type="button"
      className="flex h-7 min-w-0 items-center gap-2 rounded-md px-2 transition-colors hover:bg-hover"
    >
      <span className={run ? 'sr-only' : 'text-muted'}>Runs</span>{' '}
      {run?.project && !run.scripted && (
        <span title={run.project} className="flex shrink-0 gap-1 text-muted max-xl:hidden">
          <span className="max-w-40 truncate">{folderName(run.project)}</span> /
        </span>
      )}{' '}
      {run && (
        <span dir="auto" className="truncate font-semibold">
          {run.title}
        </span>
      )}
      {run?.archived && <span className="rounded border px-1 text-xs text-muted">Archived</span>}
      <ChevronDown className="text-muted" />
    </button>
  )
  return (
    <Popover label="Runs" className="w-120" trigger={trigger}>
      {(close) => <RunList current={run} onDone={close} />}
    </Popover>
  )
}

function RunList({ current, onDone }: { current: Run | undefined; onDone(): void }) {
  const { data: runs = [], error } = useQuery(runsQuery)
  const [query, setQuery] = useState('')
  const found = runs.filter((run) => matches(query, `${run.title} ${run.project ?? ''}`))

  function choose(go: () => void) {
    go()
    onDone()
  }

  const choices = (archived: boolean) =>
    found
      .filter((run) => run.archived === archived)
      .slice(0, MOST_LISTED)
      .map((run) => (
        <Choice key={run.id} value={run.id} onSelect={() => choose(() => openRun(run.id))}>
          <RunRow run={run} />
          {run.id === current?.id && <Check role="img" aria-label="Open now" className="text-accent" />}
        </Choice>
      ))

  return (
    <Command label="Find a run" shouldFilter={false} vimBindings={false}>
      <ChoiceInput placeholder="Find a run" value={query} onValueChange={setQuery} />
      <ErrorNote error={error} className="m-2" />
      <Command.List label="Runs" className="max-h-120 overflow-auto p-1">
        <ChoiceGroup heading="Recent">{choices(false)}</ChoiceGroup>
        <ChoiceGroup heading="Archived">{choices(true)}</ChoiceGroup>
        <Choice value="new" onSelect={() => choose(startAnotherRun)}>
          <Plus className="text-muted" />
          New run
        </Choice>
      </Command.List>
    </Command>
  )
}

import { useQuery } from '@tanstack/react-query'
import { Command } from 'cmdk'
import { type KeyboardEvent, useEffect, useState } from 'react'
import { inNumberOrder } from '../data/run-graph.ts'
import { runsQuery } from '../data/runs.ts'
import { allCommands, isAvailable } from '../state/commands.ts'
import { currentGraph } from '../state/open-run.ts'
import { closeOverlay } from '../state/overlay.ts'
import { Button } from '../ui/Button.tsx'
import { Choice, ChoiceGroup, ChoiceInput, matches } from '../ui/choices.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { matchesKeys } from '../ui/keys.ts'
import { ErrorNote } from '../ui/states.tsx'
import { bookmarkItem, branchItem, commandItem, hitItem, type PaletteItem, runItem } from './items.tsx'
import { useSearch } from './use-search.ts'

/** How many branches, and how many runs, are listed. It leaves room for the steps found. */
const MOST_LISTED = 5

/** Taken once, so that the list holds still while the run goes on. */
function snapshot() {
  const graph = currentGraph()
  return {
    graph,
    commands: allCommands().filter((command) => !command.unlisted && isAvailable(command)),
    branches: inNumberOrder(graph?.branches.values() ?? []),
    bookmarks: [...(graph?.steps.values() ?? [])].filter((step) => step.bookmarked),
  }
}

function choose(item: PaletteItem): void {
  closeOverlay()
  // Only once the dialog has let the focus go can a command put it elsewhere.
  setTimeout(item.choose)
}

export function Palette() {
  const [{ graph, commands, branches, bookmarks }] = useState(snapshot)
  const [query, setQuery] = useState('')
  const [everywhere, setEverywhere] = useState(false)
  const [pointedAt, setPointedAt] = useState('')
  const [entered, setEntered] = useState(false)
  const { data: runs = [] } = useQuery(runsQuery)
  const scope = graph && !everywhere ? graph.run.id : null
  const { result, error, waiting } = useSearch(query, scope)

  const typed = query.trim() !== ''
  const few = <T,>(all: readonly T[], textOf: (each: T) => string) =>
    typed ? all.filter((each) => matches(query, textOf(each))).slice(0, MOST_LISTED) : []
  const groups: Record<string, PaletteItem[]> = {
    Bookmarks: typed ? [] : bookmarks.map((step) => bookmarkItem(step, graph?.branches.get(step.branch))),
    Commands: commands.filter((command) => matches(query, command.title)).map(commandItem),
    Branches: few(branches, (branch) => `${branch.number} ${branch.label}`).map(branchItem),
    [scope ? 'Steps in this run' : 'Steps in every run']: result?.hits.map(hitItem) ?? [],
    Runs: scope ? [] : few(runs, (run) => run.title).map(runItem),
  }
  const items = Object.values(groups).flat()
  const current = items.find((item) => !entered && item.key === pointedAt) ?? items[0]

  // The listed steps may be results of the previous query, so Enter on one waits for the new results.
  const outdated = waiting && (!current || result?.hits.some(({ step }) => step.id === current.key))
  useEffect(() => {
    if (!entered || waiting) return
    setEntered(false)
    if (current) choose(current)
  })

  function retype(next: string) {
    setQuery(next)
    setPointedAt('')
    setEntered(false)
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter' && outdated && !event.nativeEvent.isComposing) setEntered(true)
    else if (event.key === 'Tab' && graph) setEverywhere(!everywhere)
    else if (matchesKeys(event, 'Mod+K')) closeOverlay()
    else return
    event.preventDefault()
  }

  function statusOf(): string {
    if (waiting) return 'Searching…'
    if (result?.indexing) return 'Still indexing, so more may come.'
    if (result?.truncated) return 'These are the newest. Add a word to narrow them down.'
    if (typed && result?.hits.length === 0)
      return `No step in ${scope ? 'this' : 'any'} run has all of those words.`
    return 'Search prompts, replies, commands, outputs and file names.'
  }

  return (
    <Dialog title="Commands and search" size="medium" bare onClose={closeOverlay}>
      <Command
        label="Search or type a command"
        shouldFilter={false}
        vimBindings={false}
        loop
        value={current?.key ?? ''}
        onValueChange={setPointedAt}
        onKeyDown={onKeyDown}
        className="flex min-h-0 flex-col"
      >
        <ChoiceInput
          placeholder="Search steps, or type a command"
          maxLength={500}
          value={query}
          onValueChange={retype}
        >
          {graph && (
            <Button
              size="small"
              keys="Tab"
              aria-pressed={everywhere}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => setEverywhere(!everywhere)}
            >
              {everywhere ? 'Every run' : 'This run'}
            </Button>
          )}
        </ChoiceInput>
        <ErrorNote error={error} className="m-2" />
        <Command.List
          label="Results"
          hidden={items.length === 0}
          className="max-h-120 scroll-py-8 overflow-auto p-1"
        >
          {Object.entries(groups).map(([heading, members]) => (
            <ChoiceGroup key={heading} heading={heading}>
              {members.map((item) => (
                <Choice key={item.key} value={item.key} onSelect={() => choose(item)}>
                  {item.content}
                </Choice>
              ))}
            </ChoiceGroup>
          ))}
        </Command.List>
        <p role="status" className="-mt-px shrink-0 border-t px-3 py-2 text-sm text-muted">
          {statusOf()}
        </p>
      </Command>
    </Dialog>
  )
}

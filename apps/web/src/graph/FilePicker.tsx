import { counted } from '@anabranch/core'
import { Command } from 'cmdk'
import { useState } from 'react'
import { currentGraph } from '../state/open-run.ts'
import { showStepsOfFile } from '../state/step-filter.ts'
import { Choice, ChoiceInput, matches } from '../ui/choices.tsx'
import { isEdit, workOf } from '../ui/step-work.ts'
import { PathLabel } from './StepLabel.tsx'

/** Typing finds the rest. */
const MOST_LISTED = 50

/** The files that the run's calls named, the most edited first. */
function touchedFiles() {
  const files = new Map<string, { path: string; edits: number; steps: number }>()
  for (const step of currentGraph()?.steps.values() ?? []) {
    for (const path of workOf(step)?.paths ?? []) {
      const file = files.get(path) ?? { path, edits: 0, steps: 0 }
      files.set(path, { path, edits: file.edits + Number(isEdit(step)), steps: file.steps + 1 })
    }
  }
  return [...files.values()].sort((a, b) => b.edits - a.edits || b.steps - a.steps)
}

export function FilePicker({ onDone }: { onDone(): void }) {
  const [files] = useState(touchedFiles)
  const [query, setQuery] = useState('')
  const typed = query.trim().replace(/^\.\/|\/$/g, '')
  const found = files.filter(({ path }) => matches(typed, path)).slice(0, MOST_LISTED)

  function choose(path: string) {
    showStepsOfFile(path)
    onDone()
  }

  return (
    <Command label="Find a file" shouldFilter={false} vimBindings={false}>
      <ChoiceInput
        autoFocus
        placeholder="Find a file, or type its path"
        value={query}
        onValueChange={setQuery}
      />
      <Command.List
        label="Files"
        hidden={found.length === 0 && !typed}
        className="max-h-80 overflow-auto p-1"
      >
        {found.map(({ path, edits, steps }) => (
          <Choice key={path} value={path} aria-label={path} onSelect={() => choose(path)}>
            <PathLabel path={path} room={54} />{' '}
            <span className="shrink-0 text-xs text-muted">
              {edits > 0 ? counted(edits, 'edit') : counted(steps, 'step')}
            </span>
          </Choice>
        ))}
        {typed && !found.some(({ path }) => path === typed) && (
          <Choice value={typed} onSelect={() => choose(typed)}>
            <span className="truncate">Steps that changed “{typed}”</span>
          </Choice>
        )}
      </Command.List>
    </Command>
  )
}

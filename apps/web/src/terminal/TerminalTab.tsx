import type { Terminal } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { SquareTerminal } from 'lucide-react'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { type Selection, selectedId } from '../state/selection.ts'
import { Button } from '../ui/Button.tsx'
import { EmptyState, Pending } from '../ui/states.tsx'
import { FONT } from './screen.ts'
import { TerminalPane } from './TerminalPane.tsx'

function isAt(terminal: Terminal, { step, branch }: Selection, selected: string): boolean {
  if (terminal.branch === branch.id && branch.head === step.id) return true
  return terminal.step === selected || terminal.recorded.some((id) => id === selected)
}

/** The shell that is open there already, as after a reload, or else a new one if `opens`. */
async function terminalAt(selection: Selection, opens: boolean): Promise<Terminal | null> {
  const selected = selectedId(selection)
  const [open] = await Promise.all([
    client.call('GET /runs/:run/terminals', { params: { run: selection.branch.run } }),
    // xterm measures its cells once.
    document.fonts.load(`${FONT.fontSize}px ${FONT.fontFamily}`),
  ])
  const known = open.findLast((terminal) => isAt(terminal, selection, selected))
  if (known || !opens) return known ?? null
  return client.call('POST /steps/:step/terminals', { params: { step: selected }, body: {} })
}

/** Choosing the tab opens a shell. Moving on through the graph opens none until asked. */
export function TerminalTab(selection: Selection) {
  const selected = selectedId(selection)
  const [asked, setAsked] = useState({ selected, times: 0 })
  const ask = () => setAsked({ selected, times: asked.times + 1 })
  const { data: terminal, error } = useQuery({
    queryKey: ['fixed', 'terminal', selected, asked],
    queryFn: () => terminalAt(selection, asked.selected === selected),
    gcTime: 0,
  })
  if (terminal) return <TerminalPane key={terminal.id} opened={terminal} onReopen={ask} />
  if (terminal === undefined) return <Pending error={error} onRetry={ask} className="m-4" />
  return (
    <EmptyState icon={SquareTerminal} title="A shell on these files">
      <p>What you change in it becomes a step. No model is asked.</p>
      <Button variant="primary" className="mt-3" onClick={ask}>
        Open a terminal
      </Button>
    </EmptyState>
  )
}

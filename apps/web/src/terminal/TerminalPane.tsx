import { counted, type Terminal } from '@anabranch/core'
import { Square } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { client } from '../data/client.ts'
import { useBranch } from '../state/open-run.ts'
import { reveal } from '../state/view.ts'
import { useAction } from '../ui/action.ts'
import { Button, IconButton } from '../ui/Button.tsx'
import { ErrorNote, Notices } from '../ui/states.tsx'
import { BACKGROUND, showTerminal } from './screen.ts'

function statusText({ ended, exitCode }: Terminal, connected: boolean, branch: string | undefined): string {
  if (ended) return exitCode === null ? 'The shell was ended' : `The shell exited with status ${exitCode}`
  if (!connected) return 'The connection was lost'
  return `Changes are recorded on ${branch ? `branch ${branch}` : 'a new fork'}`
}

export function TerminalPane({ opened, onReopen }: { opened: Terminal; onReopen(): void }) {
  const box = useRef<HTMLDivElement>(null)
  const [terminal, setTerminal] = useState(opened)
  const [connected, setConnected] = useState(true)
  const branch = useBranch(terminal.branch)
  const { id, recorded } = terminal
  const end = useAction(() => client.call('DELETE /terminals/:terminal', { params: { terminal: id } }))
  useEffect(() => {
    const listeners = { onState: setTerminal, onClosed: () => setConnected(false) }
    return box.current ? showTerminal(box.current, id, listeners) : undefined
  }, [id])

  const last = recorded.at(-1)
  return (
    <section aria-label="Terminal" className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-8.5 shrink-0 items-center gap-2 pr-2.75 pl-4 text-sm">
        <p role="status" className="flex-1 truncate text-muted">
          {statusText(terminal, connected, branch?.number)}
        </p>
        {last && (
          <Button variant="link" title="Show the latest in the graph" onClick={() => reveal(last)}>
            {counted(recorded.length, 'step')}
          </Button>
        )}
        {connected ? (
          <IconButton icon={Square} label="End the shell" onClick={() => end.run()} />
        ) : (
          <Button size="small" onClick={onReopen}>
            Open again
          </Button>
        )}
      </div>
      <div className="flex flex-col gap-2 px-4 pb-2 empty:hidden">
        <ErrorNote error={terminal.error} />
        <Notices notices={terminal.notices} tone="attention" />
      </div>
      <div className="min-h-0 flex-1 py-2 pl-3" style={{ background: BACKGROUND }}>
        <div ref={box} className="size-full overflow-hidden" />
      </div>
    </section>
  )
}

import type { Run } from '@anabranch/core'
import { Clapperboard, GitFork, Unplug } from 'lucide-react'
import { useConnection } from '../data/connection.ts'
import { useApi } from '../data/queries.ts'
import { composeAtTip } from '../state/composer-request.ts'
import { shownBranches } from '../state/open-run.ts'
import { openStart, useView } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'

const BANNER = 'flex min-h-9 shrink-0 items-center gap-2 border-b px-4 py-1'

export function LostConnection() {
  const lost = useConnection((connection) => connection === 'lost')
  if (!lost) return null
  return (
    <p role="alert" className={`${BANNER} bg-attention/10`}>
      <Unplug className="text-attention" />
      <span>
        <strong className="font-semibold">The connection is lost.</strong> If the server has stopped, start it
        with <code>anabranch</code> or <code>npm start</code>. This page reconnects by itself.
      </span>
    </p>
  )
}

export function DemoBanner({ run }: { run: Run }) {
  const demo = useApi('fixed', 'GET /demo', {})
  const comparing = useView((view) => view.compare.length > 0)

  function offerForks() {
    const [root] = shownBranches()
    if (root) composeAtTip(root, { mode: 'fork', variants: demo.data?.forks.map((fork) => fork.prompt) })
  }

  return (
    <section aria-label="Scripted demo" className={`${BANNER} bg-surface`}>
      <Clapperboard className="text-muted" />
      <p className="mr-auto truncate">
        <strong className="font-semibold">Scripted demo.</strong>{' '}
        <span className="text-muted">
          The model's words are a script. The tools, files, tests, forks and merges are real.
        </span>
      </p>
      {!comparing && (
        <Button size="small" icon={GitFork} disabled={run.running > 0} onClick={offerForks}>
          Try its forks
        </Button>
      )}
      <Button size="small" onClick={() => openStart()}>
        Start a real run
      </Button>
    </section>
  )
}

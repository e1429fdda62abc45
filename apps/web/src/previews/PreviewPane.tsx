import type { BranchId, Preview } from '@anabranch/core'
import { ExternalLink, Play, RotateCw, ScrollText, Square } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useAction, useFormAction } from '../ui/action.ts'
import { Button, IconButton } from '../ui/Button.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { EmptyState, ErrorNote, Loading, Pending } from '../ui/states.tsx'
import { startPreview, stopPreview, usePreview } from './data.ts'
import { SandboxedFrame } from './SandboxedFrame.tsx'

interface PreviewPaneProps {
  branch: BranchId
  name: string
  /** Starts with a slash. */
  page: string
  sandboxed: boolean
  /** Otherwise it waits for a click. */
  startsByItself: boolean
}

function statusText({ status, generation }: Preview): string {
  if (status === 'starting') return generation > 0 ? 'Restarting' : 'Starting'
  return { stopped: 'Stopped', ready: 'Live, on the latest files', failed: 'Failed' }[status]
}

function Log({ name, text }: { name: string; text: string }) {
  return (
    // A reversed column stays scrolled to its end.
    <Scroller
      label={`Log of ${name}`}
      className="flex max-h-1/2 shrink-0 flex-col-reverse border-y bg-canvas"
    >
      <pre className="px-4 py-2.5 font-mono text-sm whitespace-pre-wrap wrap-anywhere">
        {text.trim() || 'The command has printed nothing.'}
      </pre>
    </Scroller>
  )
}

export function PreviewPane({ branch, name, page, sandboxed, startsByItself }: PreviewPaneProps) {
  const { data: preview, error, refetch } = usePreview(branch)
  const [logWanted, setLogWanted] = useState<boolean>()
  const [stoppedByUser, setStoppedByUser] = useState(false)
  const start = useFormAction(() => startPreview(branch, sandboxed).then(() => setStoppedByUser(false)))
  const stop = useAction(() => {
    setStoppedByUser(true)
    return stopPreview(branch)
  })
  const due =
    startsByItself && preview?.status === 'stopped' && !stoppedByUser && !start.pending && !start.error
  // biome-ignore lint/correctness/useExhaustiveDependencies: `start` is new on every render
  useEffect(() => {
    if (due) start.run()
  }, [due])

  if (!preview) return <Pending error={error} onRetry={refetch} className="m-4" />
  const { status, url, generation } = preview
  const shown = url !== null && generation > 0 && status !== 'failed'
  const logOpen = url !== null && (logWanted ?? !shown)
  return (
    <section aria-label={`Preview of ${name}`} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-8.5 shrink-0 items-center gap-1 border-b pr-2.75 pl-4">
        <p role="status" className="flex-1 text-sm text-muted">
          {statusText(preview)}
        </p>
        {url !== null && (
          <>
            <IconButton
              icon={ScrollText}
              label="Show the log"
              aria-pressed={logOpen}
              onClick={() => setLogWanted(!logOpen)}
            />
            <IconButton
              icon={ExternalLink}
              label="Open in a new tab"
              onClick={() => open(url + page, '_blank', 'noreferrer')}
            />
            <IconButton icon={RotateCw} label="Restart the preview" onClick={() => start.run()} />
            <IconButton icon={Square} label="Stop the preview" onClick={() => stop.run()} />
          </>
        )}
      </div>
      <ErrorNote error={start.error ?? preview.error} onRetry={() => start.run()} className="m-4" />
      {shown && <SandboxedFrame key={generation} url={url + page} title={`App of ${name}`} />}
      {!shown && status === 'starting' && <Loading label="Waiting for the app to listen" />}
      {status === 'stopped' && !start.error && (
        <EmptyState title="Not running">
          <Button icon={Play} busy={start.pending} className="mt-1 text-ink" onClick={() => start.run()}>
            {sandboxed ? 'Start' : 'Start without a sandbox'}
          </Button>
        </EmptyState>
      )}
      {logOpen && <Log name={name} text={preview.log} />}
    </section>
  )
}

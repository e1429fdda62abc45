import type { Preview } from '@anabranch/core'
import { AppWindow, ExternalLink, Play, RotateCw, ScrollText, Square } from 'lucide-react'
import { useEffect, useState } from 'react'
import { hasCode, useAction, useFormAction } from '../ui/action.ts'
import { Button, IconButton } from '../ui/Button.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { EmptyState, ErrorNote, Loading, Pending } from '../ui/states.tsx'
import { type Subject, startPreview, stopPreview, usePreview } from './data.ts'
import { SandboxedFrame } from './SandboxedFrame.tsx'

interface PreviewPaneProps {
  subject: Subject
  name: string
  /** Starts with a slash. */
  page: string
  sandboxed: boolean
  /** Otherwise it waits for a click. */
  startsByItself: boolean
}

/** How long a step must stay selected before its preview starts. */
const DWELL_MS = 400

function statusText({ status, generation, service }: Preview, subject: Subject): string {
  if (status === 'starting') return generation > 0 ? 'Restarting' : 'Starting'
  if (status !== 'ready') return status === 'failed' ? 'Failed' : 'Stopped'
  const files = 'step' in subject ? 'As this step had it' : 'Live, on the latest files'
  return service === 'preview' ? files : `${files}, from the service ${service}`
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

export function PreviewPane({ subject, name, page, sandboxed, startsByItself }: PreviewPaneProps) {
  const { data: preview, error, refetch } = usePreview(subject)
  const [logWanted, setLogWanted] = useState<boolean>()
  const [stoppedByUser, setStoppedByUser] = useState(false)
  const start = useFormAction(() => startPreview(subject, sandboxed).then(() => setStoppedByUser(false)))
  const stop = useAction(() => {
    setStoppedByUser(true)
    return stopPreview(subject)
  })
  const due =
    startsByItself && preview?.status === 'stopped' && !stoppedByUser && !start.pending && !start.error
  // biome-ignore lint/correctness/useExhaustiveDependencies: `start` is new on every render
  useEffect(() => {
    const timer = due ? setTimeout(start.run, 'step' in subject ? DWELL_MS : 0) : undefined
    return () => clearTimeout(timer)
  }, [due])

  if (!preview) return <Pending error={error} onRetry={refetch} className="m-4" />
  const { status, url, generation, reloads } = preview
  const hasNothing = hasCode(start.error, 'no-dev-command') || preview.error?.code === 'no-dev-command'
  const shown = url !== null && generation > 0 && status !== 'failed'
  const logOpen = url !== null && (logWanted ?? !(shown || hasNothing))
  return (
    <section aria-label={`Preview of ${name}`} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-8.5 shrink-0 items-center gap-1 border-b pr-2.75 pl-4">
        <p role="status" className="flex-1 text-sm text-muted">
          {statusText(preview, subject)}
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
      {hasNothing ? (
        <EmptyState icon={AppWindow} title="No web server runs here">
          <p>Set the dev command, or ask the agent to start its server.</p>
          <Button className="mt-3 text-ink" onClick={() => start.run()}>
            Look again
          </Button>
        </EmptyState>
      ) : (
        <ErrorNote error={start.error ?? preview.error} onRetry={() => start.run()} className="m-4" />
      )}
      {shown && <SandboxedFrame key={`${generation} ${reloads}`} url={url + page} title={`App of ${name}`} />}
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

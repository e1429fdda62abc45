import { type ErrorBody, type Notice, toAnabranchError } from '@anabranch/core'
import { clsx } from 'clsx'
import { CircleX, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from './Button.tsx'
import { hintOf, noticeText } from './hints.ts'
import { Sentence } from './Sentence.tsx'

const NOTES = {
  info: { icon: Info, box: 'bg-canvas', mark: 'text-muted' },
  attention: { icon: TriangleAlert, box: 'border-attention/40 bg-attention/6', mark: 'text-attention' },
  failed: { icon: CircleX, box: 'border-failed/40 bg-failed/6', mark: 'text-failed' },
}

export function Note(props: { tone?: keyof typeof NOTES; className?: string; children: ReactNode }) {
  const { icon: Icon, box, mark } = NOTES[props.tone ?? 'info']
  return (
    <div
      role={props.tone === 'failed' ? 'alert' : undefined}
      className={clsx('flex gap-2 rounded-md border px-2.5 py-2', box, props.className)}
    >
      <Icon className={clsx('mt-0.75', mark)} />
      <div className="min-w-0 flex-1 wrap-anywhere">{props.children}</div>
    </div>
  )
}

interface ErrorNoteProps {
  /** Nothing shows while it is null. */
  error: Error | ErrorBody | null | undefined
  onRetry?(): void
  className?: string
}

export function ErrorNote({ error, onRetry, className }: ErrorNoteProps) {
  if (!error) return null
  const body = 'hint' in error ? error : toAnabranchError(error)
  return (
    <Note tone="failed" className={className}>
      <p>
        <Sentence text={body.message} />
      </p>
      <p className="text-muted">
        <Sentence text={hintOf(body)} />
      </p>
      {onRetry && (
        <Button size="small" className="mt-2" onClick={() => onRetry()}>
          Try again
        </Button>
      )}
    </Note>
  )
}

export function EmptyState({
  icon: Icon,
  title,
  children,
}: {
  icon?: LucideIcon
  title: string
  children?: ReactNode
}) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-1.5 p-6 text-center text-balance">
      {Icon && <Icon className="mb-1 size-5 text-muted" />}
      <p className="font-semibold">{title}</p>
      <div className="text-muted">{children}</div>
    </div>
  )
}

export function Loading({ label = 'Loading' }: { label?: string }) {
  return (
    <p role="status" className="m-auto flex items-center justify-center gap-2 p-6 text-muted">
      <LoaderCircle className="animate-spin" />
      {label}
    </p>
  )
}

/** Stands in for data that has not come: its error, or else a spinner. */
export const Pending = ({ label, ...note }: ErrorNoteProps & { label?: string }) =>
  note.error ? <ErrorNote {...note} /> : <Loading label={label} />

export const Notices = ({ notices, tone }: { notices: readonly Notice[]; tone?: keyof typeof NOTES }) =>
  notices.map((notice) => (
    <Note key={notice.message} tone={tone}>
      {noticeText(notice)}
    </Note>
  ))

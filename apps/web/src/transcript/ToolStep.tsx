import { isEditedResult, type Step, type TranscriptEntry } from '@anabranch/core'
import { useApi } from '../data/queries.ts'
import { WholeOutput } from '../diff/OutputDialog.tsx'
import { PlainText } from '../diff/PlainText.tsx'
import { Markdown } from '../markdown/Markdown.tsx'
import { Chevron, Fold, useFold } from '../ui/Fold.tsx'
import { lazily } from '../ui/lazily.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { StepIcon } from '../ui/StepIcon.tsx'
import { StepOutcome } from '../ui/StepOutcome.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { shortLabel } from '../ui/step-work.ts'
import { Blocks } from './Blocks.tsx'

const ChangeList = lazily('ChangeList', () => import('../diff/FileList.tsx'))
const AskedEdit = lazily('AskedEdit', () => import('../diff/AskedEdit.tsx'))

/** Whether the step's call is all that tells what it changed. */
export const isAskedEdit = ({ detail }: Step) =>
  Boolean(detail.imported && detail.work?.lines && !detail.changes?.files)

type Call = NonNullable<TranscriptEntry['call']>

/** A call's input: a command as it was typed, and otherwise one field to a line. */
export function CallInput({ call: { name, input } }: { call: Call }) {
  if (name === 'bash' && typeof input.command === 'string')
    return <PlainText text={input.command} language="bash" />
  const fields = Object.entries(input).map(([field, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2)
    return `${field}:${text.includes('\n') ? '\n' : ' '}${text}`
  })
  return <PlainText text={fields.join('\n') || name} />
}

export function StepChanges({ step }: { step: Step }) {
  const { data, error, refetch } = useApi('fixed', 'GET /steps/:step/changes', { params: { step: step.id } })
  return <div>{data ? <ChangeList changes={data} /> : <ErrorNote error={error} onRetry={refetch} />}</div>
}

function Exchange({ step, entry }: { step: Step; entry: TranscriptEntry }) {
  return (
    <div className="overflow-clip rounded-md border bg-canvas text-ink">
      {entry.call && (
        <Scroller label="Input" className="max-h-48 border-b bg-surface px-2.5 py-1.5">
          <CallInput call={entry.call} />
        </Scroller>
      )}
      <Scroller label="Result" className="max-h-80 px-2.5 py-1.5">
        <div className="flex flex-col gap-1.5">
          <Blocks entry={entry} format="output" />
        </div>
      </Scroller>
      {step.detail.output && (
        <div className="border-t bg-surface px-2.5 py-1">
          <WholeOutput hash={step.detail.output} title={step.name} />
        </div>
      )}
    </div>
  )
}

function Details({ step, entry }: { step: Step; entry: TranscriptEntry }) {
  const { tool, changes, failed } = step.detail
  const exchange = <Exchange step={step} entry={entry} />
  const folded = (
    <Fold id={`${step.id}.call`} label="Call and result">
      {exchange}
    </Fold>
  )
  if (tool === 'finish' && !failed) return folded
  if (isAskedEdit(step))
    return (
      <>
        <AskedEdit step={step} call={entry.call} />
        {folded}
      </>
    )
  if (!changes?.files) return exchange
  // For a file tool the diff says it all, unless a person rewrote the result.
  const diffLeads = (tool === 'edit_file' || tool === 'write_file') && !isEditedResult(step)
  return (
    <>
      {!diffLeads && exchange}
      <StepChanges step={step} />
      {diffLeads && folded}
    </>
  )
}

interface ToolStepProps {
  step: Step
  entry: TranscriptEntry | undefined
  openAtFirst: boolean
}

/** One line for a tool call, which opens to its input, result and changes. */
export function ToolStep({ step, entry, openAtFirst }: ToolStepProps) {
  const [open, toggle] = useFold(step.id, openAtFirst)
  const summary = step.detail.tool === 'finish' && !step.detail.failed && entry?.call?.input.summary
  return (
    <>
      <button
        type="button"
        aria-expanded={open}
        onClick={toggle}
        className="-mx-1.5 flex h-6.5 items-center gap-2 rounded-md px-1.5 text-left transition-colors hover:bg-hover"
      >
        <StepIcon step={step} className="text-muted" />
        <span className="min-w-0 flex-1 truncate">
          {typeof summary === 'string' ? 'Finish' : shortLabel(step, 42)}
        </span>
        <span className="flex shrink-0 items-center gap-2 text-sm tabular-nums empty:hidden">
          <StepOutcome step={step} />
        </span>
        <Chevron open={open} />
      </button>
      {typeof summary === 'string' && <Markdown text={summary} />}
      {open && entry && <Details step={step} entry={entry} />}
    </>
  )
}

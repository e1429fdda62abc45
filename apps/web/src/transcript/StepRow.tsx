import {
  counted,
  formatUsd,
  type Origin,
  type Spend,
  type Step,
  type StepId,
  type TranscriptEntry,
} from '@anabranch/core'
import { clsx } from 'clsx'
import { GitFork, LocateFixed, Pencil } from 'lucide-react'
import { memo } from 'react'
import { stepTitle } from '../data/run-graph.ts'
import { wholeTextOf } from '../data/step-content.ts'
import { CopyOrDownloadText } from '../diff/CopyOrDownload.tsx'
import { WholeOutput } from '../diff/OutputDialog.tsx'
import { Markdown } from '../markdown/Markdown.tsx'
import { focusComposer } from '../state/composer-request.ts'
import { canRewrite, startEditing } from '../state/editing.ts'
import { useGraphPart, useStep } from '../state/open-run.ts'
import { selectStep } from '../state/view.ts'
import { IconButton } from '../ui/Button.tsx'
import { Fold } from '../ui/Fold.tsx'
import { noticeText } from '../ui/hints.ts'
import { StepIcon } from '../ui/StepIcon.tsx'
import { scrollByKeys } from '../ui/scroll-by-keys.ts'
import { ErrorNote, Note } from '../ui/states.tsx'
import { Blocks } from './Blocks.tsx'
import { useEntry } from './entries.ts'
import { StepContext } from './StepContext.tsx'
import { streamedText } from './Tail.tsx'
import { CallInput, StepChanges, ToolStep } from './ToolStep.tsx'

const AUTHORS: Record<Origin, string> = {
  person: 'You',
  script: 'Script',
  agent: 'Parent agent',
  engine: 'Anabranch',
  import: 'Imported prompt',
}

interface BodyProps {
  step: Step
  entry: TranscriptEntry | undefined
}

const FORMATS = { prompt: 'prose', summary: 'markdown', merge: 'note', edit: 'note' } as const

/** Whatever was said to the agent: a prompt, a merge, an edit or a summary. */
function InputStep({ step, entry, kind }: BodyProps & { kind: keyof typeof FORMATS }) {
  const { origin = 'person', changes, output, failed, badge } = step.detail
  const words = entry ? (
    <Blocks entry={entry} format={FORMATS[kind]} />
  ) : (
    <p className="truncate text-muted">{step.name}</p>
  )
  return (
    <div className="flex flex-col gap-1.5 rounded-md border bg-canvas px-2.5 py-2">
      <p className="flex items-center gap-2 font-semibold">
        <StepIcon step={step} />
        <span className="truncate">{kind === 'prompt' ? AUTHORS[origin] : stepTitle(step)}</span>
        {failed && <span className="shrink-0 font-normal text-failed">{badge}</span>}
      </p>
      {(kind === 'edit' || kind === 'summary') && entry?.blocks.length !== 0 ? (
        <Fold id={`${step.id}.told`} label="What the agent was told">
          {words}
        </Fold>
      ) : (
        words
      )}
      {output && <WholeOutput hash={output} title={step.name} />}
      {!!changes?.files && (
        <Fold id={`${step.id}.changes`} label={counted(changes.files, 'changed file')}>
          <StepChanges step={step} />
        </Fold>
      )}
    </div>
  )
}

function Reply({ step, entry, showCalls }: BodyProps & { showCalls: boolean }) {
  // Until its entry has loaded, a reply that was just streamed keeps its words.
  if (!entry) return step.detail.silent ? null : <Markdown text={streamedText(step) ?? step.name} />
  const calls = showCalls ? entry.blocks.filter((block) => block.type === 'tool_use') : []
  return (
    <>
      <Blocks entry={entry} format="markdown" />
      {calls.map((call) => (
        <Fold key={call.id} id={`${step.id}.${call.id}`} label={`Calls ${call.name}`}>
          <CallInput call={call} />
        </Fold>
      ))}
    </>
  )
}

function Cost({ usage, costUsd }: Spend) {
  const read = usage.input + usage.cacheRead + usage.cacheWrite
  const cached = usage.cacheRead > 0 ? ` (${Math.floor((100 * usage.cacheRead) / read)}% from cache)` : ''
  return (
    <p className="text-sm text-muted tabular-nums">
      {formatUsd(costUsd)} · {counted(read, 'token')} in{cached} · {usage.output.toLocaleString('en-US')} out
    </p>
  )
}

function Actions({ step }: { step: Step }) {
  const after = (act?: () => void) => () => {
    selectStep(step.id, { reveal: true })
    act?.()
  }
  return (
    <div className="absolute top-px right-8 z-2 flex rounded-md border bg-surface opacity-0 transition-opacity not-group-hover/step:pointer-events-none group-hover/step:opacity-100 has-focus-visible:opacity-100">
      <CopyOrDownloadText text={() => wholeTextOf(step.id)} name={step.name} />
      <IconButton icon={LocateFixed} label="Go to this step" onClick={after()} />
      {canRewrite(step) && (
        <IconButton icon={Pencil} label="Edit this and fork" onClick={after(() => startEditing(step.id))} />
      )}
      <IconButton
        icon={GitFork}
        label="Fork after this"
        onClick={after(() => focusComposer({ mode: 'fork' }))}
      />
    </div>
  )
}

const saysSomething = (entry: TranscriptEntry | undefined) =>
  entry?.blocks.some((block) => block.type !== 'tool_use')

function LoadedRow({ step, selected }: { step: Step; selected: boolean }) {
  const { data: entry, error, refetch } = useEntry(step)
  const scripted = useGraphPart((graph) => graph.run.scripted)
  const { notices = [], silent } = step.detail
  if (silent && !selected && !error && notices.length === 0 && !saysSomething(entry)) return null
  return (
    <article
      aria-label={`Step ${step.depth}, ${step.kind}`}
      aria-busy={!entry && !error}
      className={clsx(
        'group/step relative flex flex-col gap-1.5 px-4',
        step.kind === 'tool' ? 'py-px' : 'py-1.5',
      )}
    >
      {step.kind === 'tool' && <ToolStep step={step} entry={entry} openAtFirst={selected} />}
      {step.kind === 'reply' && <Reply step={step} entry={entry} showCalls={selected} />}
      {step.kind !== 'tool' && step.kind !== 'reply' && (
        <InputStep step={step} entry={entry} kind={step.kind} />
      )}
      <StepContext step={step} entry={entry} />
      {selected && step.spend && !scripted && <Cost {...step.spend} />}
      {notices.length > 0 && (
        <Note tone="attention" className="my-1 text-sm">
          <div ref={scrollByKeys} className="max-h-36 overflow-y-auto">
            {notices.map(({ code, message, path }) => (
              <p key={`${code} ${path} ${message}`}>{noticeText({ code, message })}</p>
            ))}
          </div>
        </Note>
      )}
      <ErrorNote error={error} onRetry={refetch} />
      <Actions step={step} />
    </article>
  )
}

export const StepRow = memo(function StepRow({ id, selected }: { id: StepId; selected: boolean }) {
  const step = useStep(id)
  return step && <LoadedRow step={step} selected={selected} />
})

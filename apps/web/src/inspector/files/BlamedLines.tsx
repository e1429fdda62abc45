import type { Blame, Step, StepId } from '@anabranch/core'
import { clsx } from 'clsx'
import { type CSSProperties, useMemo } from 'react'
import { useApi } from '../../data/queries.ts'
import { stepTitle } from '../../data/run-graph.ts'
import { colourLines, languageOf, useHighlight } from '../../diff/colours.ts'
import { hangingIndent, LINE_HEIGHT, LineText } from '../../diff/LineText.tsx'
import { forkAfter } from '../../state/composer-request.ts'
import { switchPanel } from '../../state/inspector-panel.ts'
import { currentGraph, useBranch, useStep } from '../../state/open-run.ts'
import { selectStep } from '../../state/view.ts'
import { Button } from '../../ui/Button.tsx'
import { StepIcon } from '../../ui/StepIcon.tsx'
import { splitLines, withoutReturn } from '../../ui/safe-text.ts'
import { ErrorNote } from '../../ui/states.tsx'
import { showToast } from '../../ui/toasts.ts'
import { Windowed } from '../../ui/Windowed.tsx'

function forkBefore({ parent }: Step): void {
  if (parent) forkAfter(parent, { reveal: true })
}

function jumpTo(id: StepId, line: number): void {
  const step = currentGraph()?.steps.get(id)
  if (!step) return void showToast('The step that wrote this line is no longer in the graph.')
  selectStep(id, { reveal: true })
  switchPanel({ tab: 'changes', scope: 'parent' })
  const action = step.parent ? { label: 'Fork just before it', run: () => forkBefore(step) } : undefined
  showToast(`Line ${line} was written at step ${step.depth}.`, { action })
}

/** Heads the lines that one step wrote. */
function Author({ id, line }: { id: StepId; line: number }) {
  const step = useStep(id)
  const branch = useBranch(step?.branch)
  if (!step) return null
  return (
    <div className="flex h-6 items-center gap-3 px-2.5 font-sans text-xs text-muted select-none">
      <button
        type="button"
        onClick={() => jumpTo(id, line)}
        className="flex min-w-0 flex-1 items-center gap-1.5 hover:text-ink"
      >
        <StepIcon step={step} className="size-3" />
        <span className="truncate">
          <bdi>{branch?.label}</bdi> · step {step.depth} · <bdi>{stepTitle(step)}</bdi>
        </span>
      </button>
      {step.parent && (
        <Button variant="link" aria-label={`Fork before step ${step.depth}`} onClick={() => forkBefore(step)}>
          Fork before
        </Button>
      )}
    </div>
  )
}

function authorsOf(blame: Blame | undefined): (StepId | null)[] {
  return blame?.ranges.flatMap(({ lines, step }) => Array<StepId | null>(lines).fill(step)) ?? []
}

/** A file's lines. Those that a step wrote stand under its name, and lead to it. */
export function BlamedLines({ step, path, text }: { step: StepId; path: string; text: string }) {
  const blame = useApi(
    'fixed',
    'GET /steps/:step/blame',
    { params: { step }, query: { path } },
    { keepPrevious: true },
  )
  const language = languageOf(path)
  const highlight = useHighlight(language)
  const lines = useMemo(() => splitLines(text).map(withoutReturn), [text])
  const colours = useMemo(() => colourLines(highlight, language, lines), [highlight, language, lines])
  const authors = useMemo(() => authorsOf(blame.data), [blame.data])

  function drawRow(index: number) {
    const author = authors[index]
    const onClick = () => author && getSelection()?.isCollapsed && jumpTo(author, index + 1)
    return (
      <div
        key={index}
        className={clsx('border-l-2', author ? 'border-accent bg-accent/5' : 'border-transparent')}
      >
        {author && author !== authors[index - 1] && <Author id={author} line={index + 1} />}
        {/* biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the heading above does the same by keyboard */}
        <div
          data-number={index + 1}
          onClick={onClick}
          className={clsx('code-row', author && 'cursor-pointer hover:bg-accent/8')}
        >
          <div className="code-text" style={hangingIndent(lines[index] ?? '')}>
            <LineText text={lines[index] ?? ''} tokens={colours(index)} />
          </div>
        </div>
      </div>
    )
  }

  return (
    <>
      <ErrorNote error={blame.error} onRetry={blame.refetch} className="m-4" />
      <p className="px-4 pt-2 text-sm text-muted">
        {!blame.data && 'Finding which step wrote each line…'}
        {blame.data &&
          (authors.some(Boolean)
            ? 'Click a marked line to go to the step that wrote it.'
            : 'Every line was here when the run began.')}
      </p>
      <div className="code py-2" style={{ '--digits': String(lines.length).length } as CSSProperties}>
        <Windowed count={lines.length} rowHeight={LINE_HEIGHT} row={drawRow} />
      </div>
    </>
  )
}

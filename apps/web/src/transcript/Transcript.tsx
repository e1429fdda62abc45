import { type BranchId, counted, type Step, type StepId } from '@anabranch/core'
import { useVirtualizer } from '@tanstack/react-virtual'
import { ArrowDown, ChevronsDownUp, ChevronsUpDown } from 'lucide-react'
import { useCallback, useMemo, useRef, useState } from 'react'
import { historyOf, stepTitle } from '../data/run-graph.ts'
import { currentGraph, useStep } from '../state/open-run.ts'
import { Button } from '../ui/Button.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { Loading } from '../ui/states.tsx'
import { StepRow } from './StepRow.tsx'
import { type Position, useScrollAnchor } from './scroll-anchor.ts'
import { Tail } from './Tail.tsx'

interface TranscriptProps {
  /** The last step shown. */
  to: StepId
  /** This step and those before it fold to one line. */
  after?: StepId | null
  /** `to` is this branch's head: its work streams in below, or its ending shows. */
  live?: BranchId
  /** Where it opens: at the first step, at `to` with its details open, or at the end, which it then follows. */
  opensAt?: Position
  /** The accessible name. */
  label?: string
}

type Row = Step | 'fold' | 'tail'

const FAR_FROM_END_PX = 160

function estimateHeight(row: Row | undefined): number {
  if (typeof row !== 'object' || row.kind === 'tool') return 28
  // A row of no height would let the list draw any number of them at once.
  return row.detail.silent ? 1 : 60
}

function InheritedLine({ last, open, onToggle }: { last: Step; open: boolean; onToggle(): void }) {
  const Icon = open ? ChevronsDownUp : ChevronsUpDown
  return (
    <div className="px-4 py-1.5">
      <button
        type="button"
        aria-expanded={open}
        onClick={onToggle}
        className="flex h-7 w-full items-center gap-2 rounded-md border border-dashed px-2.5 text-sm text-muted transition-colors hover:bg-hover hover:text-ink"
      >
        <Icon />
        <span className="truncate">
          {counted(last.depth, 'inherited step')}, up to “<bdi>{stepTitle(last)}</bdi>”
        </span>
      </button>
    </div>
  )
}

function Rows(props: TranscriptProps & { last: Step }) {
  const { last, after, live, opensAt = 'start', label = 'Transcript' } = props
  const [unfolded, setUnfolded] = useState(false)
  const history = useMemo(() => historyOf(currentGraph() ?? { steps: new Map() }, last.id), [last.id])
  const inherited = history.findIndex((step) => step.id === after) + 1
  const rows = useMemo<Row[]>(
    () => [
      ...(unfolded ? history.slice(0, inherited) : []),
      ...(inherited > 0 ? ['fold' as const] : []),
      ...history.slice(inherited),
      ...(live ? ['tail' as const] : []),
    ],
    [history, inherited, unfolded, live],
  )

  const scroller = useRef<HTMLElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => estimateHeight(rows[index]),
    getItemKey: useCallback((index: number) => keyOf(rows[index]), [rows]),
    overscan: 6,
    paddingStart: 8,
    paddingEnd: 12,
    useFlushSync: false,
  })
  const height = list.getTotalSize()

  const selectedTop = list.measurementsCache[rows.length - (live ? 2 : 1)]?.start ?? 0
  const anchor = useScrollAnchor(scroller, { opensAt, selectedTop, height, live: live !== undefined })
  const distanceToEnd = height - (list.scrollOffset ?? 0) - (list.scrollRect?.height ?? 0)

  const items = list.getVirtualItems()
  const foldedUpTo = history[inherited - 1]
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <Scroller ref={scroller} label={label} className="flex-1 [overflow-anchor:none]" {...anchor.handlers}>
        <div style={{ height, paddingTop: items[0]?.start }}>
          {items.map(({ key, index }) => {
            const row = rows[index]
            return (
              <div key={key} ref={list.measureElement} data-index={index} className="min-h-px">
                {row === 'fold' && foldedUpTo && (
                  <InheritedLine last={foldedUpTo} open={unfolded} onToggle={() => setUnfolded(!unfolded)} />
                )}
                {row === 'tail' && live && <Tail branch={live} />}
                {typeof row === 'object' && (
                  <StepRow id={row.id} selected={opensAt === 'step' && row.id === last.id} />
                )}
              </div>
            )
          })}
        </div>
      </Scroller>
      {anchor.free && distanceToEnd > FAR_FROM_END_PX && (
        <Button
          size="small"
          icon={ArrowDown}
          onClick={anchor.toEnd}
          className="absolute right-4 bottom-3 z-2 shadow-float"
        >
          Latest
        </Button>
      )}
    </div>
  )
}

const keyOf = (row: Row | undefined) => (typeof row === 'object' ? row.id : String(row))

/** A conversation of any length in the open run. It scrolls by itself, so give it a flex column with a height. */
export function Transcript(props: TranscriptProps) {
  const step = useStep(props.to)
  // A branch's event can arrive before that of its new head step.
  const last = useRef(step)
  if (step) last.current = step
  return last.current ? <Rows {...props} last={last.current} /> : <Loading />
}

import { clsx } from 'clsx'
import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'

// Kept outside the rows, which come and go with scrolling.
const useFolds = create<Readonly<Record<string, boolean>>>(() => ({}))

export function useFold(id: string, openAtFirst = false): [open: boolean, toggle: () => void] {
  const open = useFolds((folds) => folds[id] ?? openAtFirst)
  return [open, () => useFolds.setState({ [id]: !open })]
}

export const Chevron = ({ open, className }: { open: boolean; className?: string }) => (
  <ChevronRight className={clsx('text-muted transition-transform', open && 'rotate-90', className)} />
)

/** A quiet line that opens to show more. */
export function Fold({ id, label, children }: { id: string; label: string; children: ReactNode }) {
  const [open, toggle] = useFold(id)
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={toggle}
        className="flex max-w-full items-center gap-1 text-sm text-muted hover:text-ink"
      >
        <Chevron open={open} />
        <span className="truncate">{label}</span>
      </button>
      {open && <div className="mt-1 ml-1.5 border-l pl-3 text-muted">{children}</div>}
    </div>
  )
}

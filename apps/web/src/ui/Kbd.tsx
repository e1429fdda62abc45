import { clsx } from 'clsx'
import { keysLabel } from './keys.ts'

/** A reminder beside a control's name, and no part of that name. */
export function Kbd({ keys, className }: { keys: string; className?: string }) {
  return (
    <span aria-hidden className={clsx('text-xs font-normal whitespace-nowrap', className)}>
      {keysLabel(keys)}
    </span>
  )
}

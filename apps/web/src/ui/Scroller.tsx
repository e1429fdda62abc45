import { clsx } from 'clsx'
import type { ComponentProps } from 'react'

/** A part that scrolls, by keyboard too. */
export function Scroller({ label, className, ...rest }: ComponentProps<'section'> & { label: string }) {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives a scrolling box no focus by itself
      tabIndex={0}
      {...rest}
      onKeyDown={(event) => {
        // Elsewhere these keys move between steps.
        if (event.key === 'ArrowUp' || event.key === 'ArrowDown') event.stopPropagation()
        rest.onKeyDown?.(event)
      }}
      className={clsx('min-h-0 overflow-x-hidden overflow-y-auto -outline-offset-2', className)}
    />
  )
}

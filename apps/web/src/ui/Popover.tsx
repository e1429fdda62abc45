import { clsx } from 'clsx'
import { Popover as Primitive } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'

export const FLOATING =
  'z-50 animate-appear overflow-auto rounded-md border bg-surface shadow-float outline-none'

interface PopoverProps {
  trigger: ReactElement
  /** Its accessible name. */
  label: string
  align?: 'start' | 'center' | 'end'
  open?: boolean
  onOpenChange?(open: boolean): void
  /** Replaces the default width and padding. */
  className?: string
  children: ReactNode
}

export function Popover({
  trigger,
  label,
  align = 'start',
  className = 'w-80 p-3',
  children,
  ...state
}: PopoverProps) {
  return (
    <Primitive.Root {...state}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          aria-label={label}
          align={align}
          sideOffset={6}
          collisionPadding={8}
          className={clsx(
            FLOATING,
            'max-h-(--radix-popover-content-available-height) max-w-[calc(100vw-1rem)]',
            className,
          )}
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  )
}

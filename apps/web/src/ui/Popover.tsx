import type { ReactNode } from 'react'
import { Floating, type TriggerProps } from './floating.tsx'
import { lazilyWithField } from './lazily.tsx'

const PopoverPanel = lazilyWithField('PopoverPanel', () => import('./FloatingPanels.tsx'))

interface PopoverProps extends Pick<TriggerProps, 'trigger'> {
  /** Its accessible name. */
  label: string
  align?: 'start' | 'center' | 'end'
  /** Replaces the default width and padding. */
  className?: string
  /** As a function, it is given the way to close the popover. */
  children: ReactNode | ((close: () => void) => ReactNode)
}

export function Popover({ label, align = 'start', className = 'w-80 p-3', trigger, children }: PopoverProps) {
  return (
    <Floating kind="dialog" trigger={trigger}>
      {(opened) => (
        <PopoverPanel {...opened} label={label} align={align} className={className}>
          {typeof children === 'function' ? children(opened.close) : children}
        </PopoverPanel>
      )}
    </Floating>
  )
}

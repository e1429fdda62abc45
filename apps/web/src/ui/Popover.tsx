import type { ReactNode } from 'react'
import { Floating, type TriggerProps } from './floating.tsx'
import { lazilyWithField } from './lazily.tsx'

const PopoverPanel = lazilyWithField('PopoverPanel', () => import('./FloatingPanels.tsx'))

interface PopoverProps extends TriggerProps {
  /** Its accessible name. */
  label: string
  align?: 'start' | 'center' | 'end'
  /** Replaces the default width and padding. */
  className?: string
  children: ReactNode
}

export function Popover({
  label,
  align = 'start',
  className = 'w-80 p-3',
  children,
  ...trigger
}: PopoverProps) {
  return (
    <Floating kind="dialog" {...trigger}>
      {(opened) => (
        <PopoverPanel {...opened} label={label} align={align} className={className}>
          {children}
        </PopoverPanel>
      )}
    </Floating>
  )
}

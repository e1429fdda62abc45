import { clsx } from 'clsx'
import type { LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'
import { Kbd } from './Kbd.tsx'
import { FLOATING } from './Popover.tsx'

interface MenuProps {
  trigger: ReactElement
  align?: 'start' | 'end'
  open?: boolean
  onOpenChange?(open: boolean): void
  children: ReactNode
}

export function Menu({ trigger, align = 'end', children, ...state }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false} {...state}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            // The chosen item may have put the focus somewhere better than the trigger.
            if (document.activeElement !== document.body) event.preventDefault()
          }}
          className={clsx(
            FLOATING,
            'max-h-(--radix-dropdown-menu-content-available-height) max-w-[min(24rem,100vw-1rem)] min-w-48 p-1',
          )}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

interface MenuItemProps {
  icon?: LucideIcon
  keys?: string
  /** A second, muted line. */
  hint?: string
  danger?: boolean
  disabled?: boolean
  onSelect(): void
  children: ReactNode
}

export function MenuItem({ icon: Icon, keys, hint, danger, children, ...item }: MenuItemProps) {
  return (
    <DropdownMenu.Item
      {...item}
      className={clsx(
        'flex cursor-pointer items-start gap-2 rounded px-2 py-1 outline-none data-disabled:cursor-default data-disabled:opacity-55 data-highlighted:bg-hover',
        danger && 'text-failed',
      )}
    >
      {Icon && <Icon className={clsx('mt-0.75', !danger && 'text-muted')} />}
      <span className="min-w-0 flex-1">
        {children}
        {hint && <span className="block text-sm text-muted">{hint}</span>}
      </span>
      {keys && <Kbd keys={keys} className="mt-0.5 ml-4 text-muted" />}
    </DropdownMenu.Item>
  )
}

export const MenuSeparator = () => <DropdownMenu.Separator className="-mx-1 my-1 border-t" />

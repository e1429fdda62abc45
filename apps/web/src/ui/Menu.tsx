import { clsx } from 'clsx'
import type { LucideIcon } from 'lucide-react'
import { type ReactNode, use } from 'react'
import { Floating, type TriggerProps } from './floating.tsx'
import { Kbd } from './Kbd.tsx'
import { lazily } from './lazily.tsx'
import { MenuItemElement } from './menu-item-element.ts'

const MenuPanel = lazily('MenuPanel', () => import('./FloatingPanels.tsx'))

interface MenuProps extends TriggerProps {
  align?: 'start' | 'end'
  children: ReactNode
}

export function Menu({ align = 'end', children, ...trigger }: MenuProps) {
  return (
    <Floating kind="menu" {...trigger}>
      {(opened) => (
        <MenuPanel {...opened} align={align}>
          {children}
        </MenuPanel>
      )}
    </Floating>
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
  const Item = use(MenuItemElement)
  return (
    <Item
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
    </Item>
  )
}

export const MenuSeparator = () => <hr className="-mx-1 my-1 border-t" />

import { clsx } from 'clsx'
import { DropdownMenu, Popover } from 'radix-ui'
import { type FocusEvent, type ReactNode, useRef, useState } from 'react'
import { createPortal } from 'react-dom'
import { FLOATING, type Opened } from './floating.tsx'
import { MenuItemElement } from './menu-item-element.ts'
import { scrollByKeys } from './scroll-by-keys.ts'

interface PanelProps extends Opened {
  align: 'start' | 'center' | 'end'
  children: ReactNode
}

/** Radix does not know the trigger, so it is told what a trigger means. */
const triggerHandlers = ({ current: trigger }: Opened['anchor']) => ({
  onInteractOutside(event: Event) {
    if (trigger.contains(event.target as Node)) event.preventDefault()
  },
  onCloseAutoFocus(event: Event) {
    event.preventDefault()
    // What was chosen may have put the focus somewhere better.
    if (document.activeElement === document.body) trigger.focus({ preventScroll: true })
  },
})

export function PopoverPanel({
  anchor,
  close,
  label,
  className,
  ...content
}: PanelProps & { label: string; className: string }) {
  return (
    <Popover.Root open onOpenChange={close}>
      <Popover.Anchor virtualRef={anchor} />
      <Popover.Portal>
        <Popover.Content
          {...content}
          {...triggerHandlers(anchor)}
          ref={scrollByKeys}
          aria-label={label}
          sideOffset={6}
          collisionPadding={8}
          className={clsx(
            FLOATING,
            'max-h-(--radix-popover-content-available-height) max-w-[calc(100vw-1rem)]',
            className,
          )}
        />
      </Popover.Portal>
    </Popover.Root>
  )
}

export function MenuPanel({ anchor, close, align, children }: PanelProps) {
  const [{ left, top, width, height }] = useState(() => anchor.current.getBoundingClientRect())
  // Radix starts to listen for keys only now, too late for the one that opened the menu.
  const openedByKey = useRef(anchor.current.matches(':focus-visible'))
  function enter({ currentTarget: menu }: FocusEvent<HTMLElement>) {
    if (!openedByKey.current) return
    openedByKey.current = false
    menu.querySelector<HTMLElement>('[role^=menuitem]:not([data-disabled])')?.focus()
  }
  const place = (
    <span aria-hidden="true" className="pointer-events-none fixed" style={{ left, top, width, height }} />
  )
  return (
    <DropdownMenu.Root modal={false} open onOpenChange={close}>
      {createPortal(<DropdownMenu.Trigger asChild>{place}</DropdownMenu.Trigger>, document.body)}
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          {...triggerHandlers(anchor)}
          aria-labelledby={anchor.current.id}
          onFocus={enter}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className={clsx(
            FLOATING,
            'max-h-(--radix-dropdown-menu-content-available-height) max-w-[min(24rem,100vw-1rem)] min-w-48 p-1',
          )}
        >
          <MenuItemElement value={DropdownMenu.Item}>{children}</MenuItemElement>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

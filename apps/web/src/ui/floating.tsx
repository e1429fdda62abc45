// Menus and popovers are fetched when one first opens. Their triggers come with the page.
import { Slot } from 'radix-ui'
import { type ReactElement, type ReactNode, type RefObject, useId, useRef, useState } from 'react'
import { Boundary } from './Boundary.tsx'

export const FLOATING =
  'z-50 animate-appear overflow-auto rounded-md border bg-surface shadow-float outline-none'

export interface TriggerProps {
  trigger: ReactElement
  open?: boolean
  onOpenChange?(open: boolean): void
}

export interface Opened {
  anchor: RefObject<HTMLElement>
  close(): void
}

/** A button, and while it is open what floats beside it. */
export function Floating(
  props: TriggerProps & { kind: 'menu' | 'dialog'; children(opened: Opened): ReactNode },
) {
  const [own, setOwn] = useState(false)
  const { trigger, kind, children, open = own } = props
  const anchor = useRef<HTMLElement>(null)

  function setOpen(next: boolean) {
    setOwn(next)
    props.onOpenChange?.(next)
  }

  return (
    <>
      <Slot.Root
        ref={anchor}
        id={useId()}
        aria-haspopup={kind}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {trigger}
      </Slot.Root>
      {open && (
        <Boundary>{children({ anchor: anchor as Opened['anchor'], close: () => setOpen(false) })}</Boundary>
      )}
    </>
  )
}

import { clsx } from 'clsx'
import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { IconButton } from './Button.tsx'
import { matchesKeys } from './keys.ts'
import { scrollByKeys } from './scroll-by-keys.ts'

const SIZES = {
  small: 'top-[14vh] max-h-[78vh] w-115',
  medium: 'top-[10vh] max-h-[82vh] w-170',
  large: 'top-[6vh] max-h-[88vh] w-240',
  full: 'top-4 h-[calc(100vh-2rem)] w-400',
}

interface DialogProps {
  title: string
  description?: ReactNode
  size?: keyof typeof SIZES
  onClose(): void
  /** Called on Mod+Enter. */
  onSubmit?(): void
  footer?: ReactNode
  /** The children fill the dialog, with no heading, padding or scrolling. */
  bare?: boolean
  children?: ReactNode
}

/** A modal dialog that is open for as long as it is mounted. */
export function Dialog(props: DialogProps) {
  const { title, description, size = 'small', onClose, onSubmit, footer, bare, children } = props
  const [opener] = useState(document.activeElement)
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 animate-appear bg-scrim" />
        <Primitive.Content
          {...(!description && { 'aria-describedby': undefined })}
          onInteractOutside={(event) => {
            if ((event.target as Element).closest('[data-toasts]')) event.preventDefault()
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault()
            // What the dialog did may have put the focus somewhere better.
            if (document.activeElement === document.body && opener instanceof HTMLElement)
              opener.focus({ preventScroll: true })
          }}
          onKeyDown={(event) => {
            if (!onSubmit || !matchesKeys(event, 'Mod+Enter')) return
            event.preventDefault()
            onSubmit()
          }}
          className={clsx(
            'fixed inset-x-0 z-40 mx-auto flex max-w-[calc(100vw-2rem)] animate-appear flex-col overflow-hidden rounded-lg border bg-surface shadow-float outline-none',
            SIZES[size],
          )}
        >
          <div className={bare ? 'sr-only' : 'px-4 pt-3.5 pr-12 pb-2 wrap-anywhere'}>
            <Primitive.Title className="text-lg font-semibold">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="text-muted">{description}</Primitive.Description>
            )}
          </div>
          {bare ? (
            children
          ) : (
            <div ref={scrollByKeys} className="min-h-0 flex-1 overflow-auto -outline-offset-2 px-4 pt-1 pb-4">
              {children}
            </div>
          )}
          {footer && (
            <div className="flex items-center justify-end gap-2 border-t px-4 py-3 max-sm:flex-wrap">
              {footer}
            </div>
          )}
          {!bare && (
            <IconButton icon={X} label="Close" className="absolute top-3 right-3" onClick={onClose} />
          )}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  )
}

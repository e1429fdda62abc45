import { clsx } from 'clsx'
import { Popover } from 'radix-ui'
import type { RefObject } from 'react'
import { FLOATING } from '../ui/floating.tsx'
import { revealUnseen } from '../ui/safe-text.ts'

interface CompletionsProps {
  id: string
  field: RefObject<HTMLTextAreaElement | null>
  offers: readonly string[]
  current: number
  onTake(offer: string): void
  onClose(): void
}

/** The list above a prompt's field, which keeps the focus and the keys. */
export function Completions({ id, field, offers, current, onTake, onClose }: CompletionsProps) {
  return (
    <Popover.Root open>
      <Popover.Anchor virtualRef={field as RefObject<HTMLElement>} />
      <Popover.Portal>
        <Popover.Content
          id={id}
          role="listbox"
          aria-label="Completions"
          side="top"
          sideOffset={4}
          className={clsx(FLOATING, 'w-(--radix-popover-trigger-width) p-1')}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onMouseDown={(event) => event.preventDefault()}
          onEscapeKeyDown={(event) => {
            event.stopPropagation()
            onClose()
          }}
        >
          {offers.map((offer, at) => (
            <button
              key={offer}
              id={`${id}-${at}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={at === current}
              className="block w-full rounded-md px-2 py-1 text-left font-mono text-sm wrap-anywhere hover:bg-hover aria-selected:bg-hover"
              onClick={() => onTake(offer)}
            >
              {revealUnseen(offer)}
            </button>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

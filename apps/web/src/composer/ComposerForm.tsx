import type { ComponentProps, ReactNode } from 'react'
import { matchesKeys } from '../ui/keys.ts'

interface ComposerFormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  heading: ReactNode
  picker: ReactNode
  onSubmit(): void
}

/** The form that sending and forking share. Escape leaves its fields, so that the letter keys work again. */
export function ComposerForm({ heading, picker, onSubmit, children, ...rest }: ComposerFormProps) {
  return (
    <form
      aria-label="Composer"
      noValidate
      className="flex max-h-[72%] shrink-0 flex-col gap-2 overflow-y-auto border-t px-4 pt-2.5 pb-3.5"
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit()
      }}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return
        if (event.key === 'Escape' && event.target instanceof HTMLTextAreaElement) event.target.blur()
        if (!matchesKeys(event, 'Mod+Enter')) return
        event.preventDefault()
        onSubmit()
      }}
      {...rest}
    >
      <div className="flex min-h-6 shrink-0 items-center justify-between gap-2">
        {heading}
        <div className="min-w-0 has-[button]:-mr-2">{picker}</div>
      </div>
      {children}
    </form>
  )
}

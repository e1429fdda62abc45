import type { ReactNode } from 'react'

/** A column of uncontrolled fields. The browser checks their ranges before `onSubmit`. */
export function Form({ onSubmit, children }: { onSubmit(form: FormData): void; children: ReactNode }) {
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault()
        event.stopPropagation()
        onSubmit(new FormData(event.currentTarget))
      }}
    >
      {children}
    </form>
  )
}

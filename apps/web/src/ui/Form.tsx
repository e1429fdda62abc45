import type { ReactNode } from 'react'

interface FormProps {
  id?: string
  onSubmit(form: FormData): void
  children: ReactNode
}

/** A column of fields. The browser checks their ranges before `onSubmit`. */
export function Form({ id, onSubmit, children }: FormProps) {
  return (
    <form
      id={id}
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

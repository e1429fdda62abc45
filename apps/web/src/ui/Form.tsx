import type { ReactNode } from 'react'

interface FormProps {
  id?: string
  /** Replaces the column. */
  className?: string
  onSubmit(form: FormData): void
  children: ReactNode
}

/** A column of fields. The browser checks their ranges before `onSubmit`. */
export function Form({ id, className = 'flex flex-col gap-3', onSubmit, children }: FormProps) {
  return (
    <form
      id={id}
      className={className}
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

import { clsx } from 'clsx'
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from 'react'

const BOX =
  'min-w-0 rounded-md border bg-surface px-2.5 outline-none transition-colors focus:border-accent focus:ring-1 focus:ring-accent/40 disabled:opacity-55 aria-invalid:border-failed'

type ControlProps<Tag extends 'input' | 'textarea' | 'select'> = Omit<ComponentProps<Tag>, 'onChange'> & {
  onChange?(value: string): void
}

export function TextInput({ className, onChange, ...rest }: ControlProps<'input'>) {
  return (
    <input
      dir="auto"
      autoComplete="off"
      {...rest}
      onChange={(event) => onChange?.(event.target.value)}
      className={clsx(BOX, 'h-8 w-full', className)}
    />
  )
}

/** For a command, a path or a name in git. */
export const CodeInput = ({ className, ...rest }: ControlProps<'input'>) => (
  <TextInput spellCheck={false} {...rest} className={clsx('font-mono text-sm', className)} />
)

/** Grows with its text: give it a `max-h-*`. */
export function TextArea({ className, onChange, ...rest }: ControlProps<'textarea'>) {
  return (
    <textarea
      dir="auto"
      rows={1}
      {...rest}
      onChange={(event) => onChange?.(event.target.value)}
      className={clsx(BOX, 'block field-sizing-content w-full resize-none py-1.5', className)}
    />
  )
}

export function Select({ className, onChange, ...rest }: ControlProps<'select'>) {
  return (
    <select
      {...rest}
      onChange={(event) => onChange?.(event.target.value)}
      className={clsx(
        BOX,
        'h-8 cursor-pointer appearance-none bg-(image:--chevron) bg-position-[right_6px_center] bg-no-repeat pr-7',
        className,
      )}
    />
  )
}

interface CheckboxProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  onChange(checked: boolean): void
}

/** Its children are its label; without any, give it an `aria-label`. */
export function Checkbox({ onChange, className, children, ...rest }: CheckboxProps) {
  return (
    <label className={clsx('inline-flex cursor-pointer items-center gap-2', className)}>
      <input
        type="checkbox"
        {...rest}
        onChange={(event) => onChange(event.target.checked)}
        className="size-3.5 shrink-0 cursor-pointer accent-accent"
      />
      {children}
    </label>
  )
}

interface FieldProps {
  label: string
  hint?: ReactNode
  className?: string
  children: ReactElement<{ id?: string; 'aria-describedby'?: string }>
}

/** Labels the one control inside it. */
export function Field({ label, hint, className, children }: FieldProps) {
  const id = useId()
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      {cloneElement(children, { id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-sm text-muted">
          {hint}
        </p>
      )}
    </div>
  )
}

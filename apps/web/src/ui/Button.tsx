import { clsx } from 'clsx'
import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'
import { useAction } from './action.ts'
import { Kbd } from './Kbd.tsx'

const VARIANTS = {
  plain: 'border bg-surface enabled:hover:bg-hover',
  primary: 'bg-accent font-semibold text-on-accent enabled:hover:brightness-110',
  danger: 'bg-failed font-semibold text-on-accent enabled:hover:brightness-110',
  ghost: 'text-muted enabled:hover:bg-hover enabled:hover:text-ink',
  link: 'text-accent enabled:hover:underline',
}

const SIZES = { normal: 'h-7 px-2.5', small: 'h-6 px-2 text-sm' }

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS
  size?: keyof typeof SIZES
  icon?: LucideIcon
  /** Given at all, a double click counts once. While true, it shows a spinner. */
  busy?: boolean
  /** A shortcut to show, such as `Mod+Enter`. */
  keys?: string
}

export function Button(props: ButtonProps) {
  const { variant = 'plain', size = 'normal', icon: Icon, busy, keys, className, children, ...rest } = props
  return (
    <button
      type="button"
      {...rest}
      disabled={rest.disabled || busy}
      data-acts={busy === undefined ? undefined : ''}
      className={clsx(
        'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md whitespace-nowrap transition-colors disabled:opacity-55',
        VARIANTS[variant],
        variant !== 'link' && SIZES[size],
        className,
      )}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
      {keys && <Kbd keys={keys} className={variant === 'primary' ? undefined : 'text-muted'} />}
    </button>
  )
}

export function IconButton(props: ComponentProps<'button'> & { icon: LucideIcon; label: string }) {
  const { icon: Icon, label, className, ...rest } = props
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...rest}
      className={clsx(
        'inline-flex size-6 shrink-0 items-center justify-center rounded-md text-muted transition-colors enabled:hover:bg-hover enabled:hover:text-ink disabled:opacity-45 aria-pressed:text-accent',
        className,
      )}
    >
      <Icon />
    </button>
  )
}

/** Busy while its work runs. A failure shows as a toast. */
export function ActionButton({ action, ...props }: ButtonProps & { action(): Promise<unknown> }) {
  const { run, pending } = useAction(action)
  return <Button {...props} busy={pending || (props.busy ?? false)} onClick={() => run()} />
}

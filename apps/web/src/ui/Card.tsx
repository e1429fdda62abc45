import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface CardProps {
  /** Its accessible name. */
  label: string
  icon: LucideIcon
  /** It waits for the user. */
  attention?: boolean
  title: string
  description?: string
  button?: ReactNode
  children?: ReactNode
}

/** A box on the start screen. */
export function Card({ label, icon: Icon, attention, title, description, button, children }: CardProps) {
  return (
    <section aria-label={label} className="flex flex-col gap-2 rounded-md border bg-surface p-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <div className="min-w-56 flex-1">
          <h2 className="flex items-center gap-2 font-semibold">
            <Icon className={attention ? 'text-attention' : 'text-muted'} />
            {title}
          </h2>
          <p className="text-sm text-muted">{description}</p>
        </div>
        {button}
      </div>
      {children}
    </section>
  )
}

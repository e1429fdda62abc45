import { clsx } from 'clsx'
import { Tabs as Primitive } from 'radix-ui'
import type { ReactNode } from 'react'

interface TabsProps<Value extends string> {
  /** The accessible name of the row of tabs. */
  label: string
  tabs: readonly { value: Value; label: ReactNode }[]
  value: Value
  onChange(value: Value): void
  className?: string
  /** The chosen tab's content. It gets a flex column of the remaining height. */
  children: ReactNode
}

export function Tabs<Value extends string>({
  label,
  tabs,
  value,
  onChange,
  className,
  children,
}: TabsProps<Value>) {
  return (
    <Primitive.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={clsx('flex min-h-0 flex-1 flex-col', className)}
    >
      <Primitive.List aria-label={label} className="flex shrink-0 gap-4.5 border-b px-4">
        {tabs.map((tab) => (
          <Primitive.Trigger
            key={tab.value}
            value={tab.value}
            className="-mb-px h-8.5 border-b-2 border-transparent text-muted transition-colors hover:text-ink aria-selected:border-ink aria-selected:font-semibold aria-selected:text-ink"
          >
            {tab.label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content value={value} className="flex min-h-0 flex-1 flex-col -outline-offset-2">
        {children}
      </Primitive.Content>
    </Primitive.Root>
  )
}

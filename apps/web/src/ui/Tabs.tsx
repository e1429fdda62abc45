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
      <Primitive.List
        aria-label={label}
        className="flex shrink-0 flex-wrap gap-x-[min(1.125rem,2.75%)] border-b px-4"
      >
        {tabs.map((tab) => (
          <Primitive.Trigger
            key={tab.value}
            value={tab.value}
            className="group -mx-1.5 -mb-px rounded-md px-1.5 text-muted -outline-offset-4 transition-colors hover:text-ink aria-selected:font-semibold aria-selected:text-ink"
          >
            <span className="flex h-8.5 items-center gap-1 border-b-2 border-transparent group-aria-selected:border-ink">
              {tab.label}
            </span>
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content value={value} className="flex min-h-0 flex-1 flex-col -outline-offset-2">
        {children}
      </Primitive.Content>
    </Primitive.Root>
  )
}

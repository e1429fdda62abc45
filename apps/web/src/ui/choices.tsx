import { folded } from '@anabranch/core'
import { clsx } from 'clsx'
import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

// The parts of a list that is filtered as one types. They go inside cmdk's `Command`.

export function ChoiceInput({
  children,
  ...input
}: ComponentProps<typeof Command.Input> & { children?: ReactNode }) {
  return (
    <div className="flex h-10.5 shrink-0 items-center gap-2 border-b px-3">
      <Search className="text-muted" />
      <Command.Input dir="auto" {...input} className="h-full min-w-0 flex-1 outline-none" />
      {children}
    </div>
  )
}

export function ChoiceGroup({ heading, children }: { heading: string; children: ReactNode[] }) {
  if (children.length === 0) return null
  return (
    <Command.Group
      heading={<span className="block px-2 pt-2 pb-1 text-xs font-medium text-muted">{heading}</span>}
    >
      {children}
    </Command.Group>
  )
}

export function Choice({ className, ...item }: ComponentProps<typeof Command.Item>) {
  return (
    <Command.Item
      {...item}
      className={clsx(
        'flex min-h-7.5 cursor-pointer items-center gap-2 rounded-md px-2 py-1 aria-selected:bg-hover',
        className,
      )}
    />
  )
}

/** Every word of the query is somewhere in the text. */
export function matches(query: string, text: string): boolean {
  const lower = folded(text)
  return folded(query)
    .split(/\s+/)
    .every((word) => lower.includes(word))
}

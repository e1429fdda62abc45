import type { LucideIcon } from 'lucide-react'
import { ToggleGroup } from 'radix-ui'

interface SegmentedProps<Value extends string> {
  label: string
  options: readonly { value: Value; label: string; icon?: LucideIcon }[]
  value: Value
  onChange(value: Value): void
}

/** One of a few options, side by side. */
export function Segmented<Value extends string>({ label, options, value, onChange }: SegmentedProps<Value>) {
  return (
    <ToggleGroup.Root
      type="single"
      role="radiogroup"
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange((next || value) as Value)}
      className="flex max-w-full shrink-0 flex-wrap rounded-md bg-hover p-0.5 text-sm"
    >
      {options.map(({ icon: Icon, ...option }) => (
        <ToggleGroup.Item
          key={option.value}
          value={option.value}
          className="group/option flex h-5.5 items-center gap-1.5 rounded border border-transparent px-2 font-medium whitespace-nowrap text-muted transition-colors hover:text-ink aria-checked:border-line aria-checked:bg-surface aria-checked:text-ink"
        >
          {Icon && <Icon className="group-aria-checked/option:text-accent" />}
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  )
}

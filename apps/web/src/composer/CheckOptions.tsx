import { type CheckChoice, CheckFields, countOf } from '../checks/CheckFields.tsx'
import { Popover } from '../ui/Popover.tsx'

export function CheckOptions({
  value,
  onChange,
}: {
  value: CheckChoice
  onChange(value: CheckChoice): void
}) {
  const { check, repeat } = value
  const trigger = (
    <button type="button" className="flex min-w-0 items-baseline gap-1.5 text-muted hover:text-ink">
      <span className="shrink-0">{check.trim() ? 'Check ' : 'Add a check'}</span>
      {check.trim() && <code className="truncate">{check}</code>}
      {check.trim() && countOf(repeat) > 1 && <span className="shrink-0"> ×{countOf(repeat)}</span>}
    </button>
  )
  return (
    <Popover label="Check" align="end" trigger={trigger} className="flex w-80 flex-col gap-3 p-3">
      <CheckFields
        value={value}
        onChange={onChange}
        hint="Runs when a fork ends. The fork fails if it does."
      />
    </Popover>
  )
}

import { Field, TextInput } from '../ui/fields.tsx'
import { Popover } from '../ui/Popover.tsx'

export interface CheckChoice {
  check: string
  /** As typed. */
  repeat: string
}

/** A count as typed into a number field, which may be empty for a moment. */
export const countOf = (typed: string) => Math.max(1, Math.trunc(Number(typed)) || 1)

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
      <Field label="Check command" hint="Runs when a fork ends. The fork fails if it does.">
        <TextInput
          className="font-mono text-sm"
          placeholder="npm test"
          spellCheck={false}
          value={check}
          onChange={(event) => onChange({ repeat, check: event.target.value })}
        />
      </Field>
      <Field label="Times to run it" hint="More than once, for a flaky test. Every run must pass.">
        <TextInput
          type="number"
          min={1}
          max={1000}
          value={repeat}
          onChange={(event) => onChange({ check, repeat: event.target.value })}
        />
      </Field>
    </Popover>
  )
}

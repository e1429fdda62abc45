import { CodeInput, Field, TextInput } from '../ui/fields.tsx'

export interface CheckChoice {
  check: string
  /** As typed. */
  repeat: string
}

/** A count as typed into a number field, which may be empty for a moment. */
export const countOf = (typed: string) => Math.max(1, Math.trunc(Number(typed)) || 1)

interface CheckFieldsProps {
  value: CheckChoice
  /** What comes of the command. */
  hint: string
  onChange(value: CheckChoice): void
}

export function CheckFields({ value: { check, repeat }, hint, onChange }: CheckFieldsProps) {
  return (
    <>
      <Field label="Check command" hint={hint}>
        <CodeInput placeholder="npm test" value={check} onChange={(check) => onChange({ repeat, check })} />
      </Field>
      <Field label="Times to run it" hint="More than once, for a flaky test. Every run must pass.">
        <TextInput
          type="number"
          min={1}
          max={1000}
          value={repeat}
          onChange={(repeat) => onChange({ check, repeat })}
        />
      </Field>
    </>
  )
}

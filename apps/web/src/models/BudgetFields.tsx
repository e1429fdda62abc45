import type { BudgetUse } from '@anabranch/core'
import { Field, TextInput } from '../ui/fields.tsx'
import { numberIn } from './format.ts'

type Limits = Pick<BudgetUse, 'budgetUsd' | 'maxSteps'>

/** Two fields of a form, which `limitsIn` reads. */
export function BudgetFields({ limits, prefix = '' }: { limits: Limits; prefix?: string }) {
  return (
    <div className="grid grid-cols-2 gap-2">
      <Field label="Budget in dollars">
        <TextInput
          name={`${prefix}budgetUsd`}
          type="number"
          min={0}
          step="any"
          placeholder="No limit"
          defaultValue={limits.budgetUsd ?? ''}
        />
      </Field>
      <Field label="Step limit">
        <TextInput
          name={`${prefix}maxSteps`}
          type="number"
          min={1}
          placeholder="No limit"
          defaultValue={limits.maxSteps ?? ''}
        />
      </Field>
    </div>
  )
}

export const limitsIn = (form: FormData, prefix = ''): Limits => ({
  budgetUsd: numberIn(form, `${prefix}budgetUsd`),
  maxSteps: numberIn(form, `${prefix}maxSteps`),
})

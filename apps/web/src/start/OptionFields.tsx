import type { RunOptions } from '@anabranch/core'
import type { ReactNode } from 'react'
import { AccessOptions } from '../access/AccessOptions.tsx'
import { type AccessValues, toAccessOptions, toAccessValues } from '../access/access-values.ts'
import { Checkbox, Field, TextInput } from '../ui/fields.tsx'
import { useRunner } from './Runner.tsx'

export const USUAL_RETRIES = 3

/** The options as they are typed. */
export interface OptionValues {
  budget: string
  check: string
  /** Drafts that were saved earlier lack it. */
  retries?: string
  network: boolean
  autoApprove: boolean
  access?: AccessValues
}

export const toValues = ({
  budgetUsd,
  checkRetries,
  check,
  network,
  autoApprove,
  ...others
}: RunOptions): OptionValues => ({
  budget: String(budgetUsd ?? ''),
  check: check ?? '',
  retries: String(checkRetries ?? 0),
  network,
  autoApprove,
  access: toAccessValues(others),
})

export const toOptions = ({
  budget,
  retries = String(USUAL_RETRIES),
  check,
  network,
  autoApprove,
  access,
}: OptionValues): Partial<RunOptions> => ({
  budgetUsd: budget === '' ? null : Number(budget),
  check: check.trim() || null,
  checkRetries: Number(retries),
  ...toAccessOptions(access),
  network,
  autoApprove,
})

export function OptionFields({
  project,
  values,
  onChange,
  children,
}: {
  project: string | null
  values: OptionValues
  onChange(values: OptionValues): void
  /** More checkboxes. */
  children?: ReactNode
}) {
  const sandboxed = (useRunner()?.sandboxed ?? true) || Boolean(values.access?.image?.trim())
  const change = (part: Partial<OptionValues>) => onChange({ ...values, ...part })
  return (
    <div className="grid grid-cols-[8rem_1fr] gap-x-3 gap-y-2.5">
      <Field label="Budget in dollars">
        <TextInput
          type="number"
          min={0}
          step="any"
          placeholder="No limit"
          value={values.budget}
          onChange={(budget) => change({ budget })}
        />
      </Field>
      <Field label="Check command">
        <TextInput
          placeholder="Such as npm test. A branch fails if it does."
          spellCheck={false}
          className="not-placeholder-shown:font-mono not-placeholder-shown:text-sm"
          value={values.check}
          onChange={(check) => change({ check })}
        />
      </Field>
      {values.check.trim() && (
        <Field label="Check retries">
          <TextInput
            type="number"
            min={0}
            max={100}
            title="How often a failed check goes back to the agent"
            value={values.retries ?? USUAL_RETRIES}
            onChange={(retries) => change({ retries })}
          />
        </Field>
      )}
      <div className="col-span-2 flex flex-wrap gap-x-5 gap-y-1">
        <Checkbox checked={values.network} onChange={(network) => change({ network })}>
          Let commands use the network
        </Checkbox>
        {children}
        <AccessOptions project={project} values={values.access} onChange={(access) => change({ access })} />
        {!sandboxed && (
          <>
            <Checkbox checked={values.autoApprove} onChange={(autoApprove) => change({ autoApprove })}>
              Run commands without asking
            </Checkbox>
            <p className="w-full text-sm text-muted">
              There is no sandbox here, so a command that runs can always reach the network and your files.
              Not asking covers MCP calls too.
            </p>
          </>
        )}
      </div>
    </div>
  )
}

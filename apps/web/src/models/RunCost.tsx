import { formatUsd, type Run } from '@anabranch/core'
import { useState } from 'react'
import { showSettings } from '../state/overlay.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Form } from '../ui/Form.tsx'
import { Field, Select } from '../ui/fields.tsx'
import { Popover } from '../ui/Popover.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { BudgetFields, limitsIn } from './BudgetFields.tsx'
import { changeRunOptions } from './budget.ts'

/** In the header: spend, budget and what the cache saved. */
export function RunCost({ run }: { run: Run }) {
  const [open, setOpen] = useState(false)
  if (run.scripted) return null
  const { costUsd, savedUsd, options } = run
  const trigger = (
    <button
      type="button"
      title="Cost and budget"
      className="flex h-7 shrink-0 items-center gap-3 rounded-md px-2 whitespace-nowrap tabular-nums hover:bg-hover"
    >
      <span className="text-muted">
        <span className="font-semibold text-ink">{formatUsd(costUsd)}</span>
        {costUsd !== null && options.budgetUsd !== null && ` of ${formatUsd(options.budgetUsd)}`}
      </span>
      {savedUsd !== null && savedUsd >= 0.005 && (
        <span className="text-done">cache saved {formatUsd(savedUsd)}</span>
      )}
    </button>
  )
  return (
    <Popover label="Cost and budget" align="end" {...{ open, trigger }} onOpenChange={setOpen}>
      <Breakdown run={run} />
      <Limits run={run} onDone={() => setOpen(false)} />
    </Popover>
  )
}

function Breakdown({ run }: { run: Run }) {
  const { usage, costUsd, savedUsd, importedSpend } = run
  const tokens = (count: number) => `${count.toLocaleString('en-US')} tokens`
  const rows = [
    ['Read from cache', tokens(usage.cacheRead)],
    ['Written to cache', tokens(usage.cacheWrite)],
    ['Other input', tokens(usage.input)],
    ['Output', tokens(usage.output)],
    ['Cost', formatUsd(costUsd)],
  ]
  if (costUsd !== null && savedUsd !== null) rows.push(['Without the cache', formatUsd(costUsd + savedUsd)])
  if (importedSpend) rows.push(['Spent before the import', formatUsd(importedSpend.costUsd)])
  return (
    <div className="mb-3 border-b pb-3">
      <dl>
        {rows.map(([name, value]) => (
          <div key={name} className="flex justify-between py-0.5">
            <dt className="text-muted">{name}</dt>
            <dd className="tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      {costUsd === null && (
        <p className="mt-1 text-sm text-muted">
          Some requests have no known price, and only the step limit holds those back.{' '}
          <Button variant="link" onClick={() => showSettings({ tab: 'prices' })}>
            Enter a price
          </Button>
        </p>
      )}
    </div>
  )
}

function Limits({ run, onDone }: { run: Run; onDone(): void }) {
  const save = useFormAction(async (form: FormData) => {
    const cacheTtl = form.get('cacheTtl') === '1h' ? '1h' : '5m'
    await changeRunOptions(run, { ...limitsIn(form), cacheTtl })
    onDone()
  })
  return (
    <Form onSubmit={save.run}>
      <BudgetFields limits={run.options} />
      <Field label="Keep the cache for" hint="An hour costs more to write, and suits forking after a pause.">
        <Select name="cacheTtl" defaultValue={run.options.cacheTtl}>
          <option value="5m">5 minutes</option>
          <option value="1h">1 hour</option>
        </Select>
      </Field>
      <ErrorNote error={save.error} />
      <Button type="submit" variant="primary" className="self-end" busy={save.pending}>
        Save
      </Button>
    </Form>
  )
}

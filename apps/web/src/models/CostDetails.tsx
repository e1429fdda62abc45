import { formatUsd, type Run } from '@anabranch/core'
import { showSettings } from '../state/overlay.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Form } from '../ui/Form.tsx'
import { Field, Select } from '../ui/fields.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { BudgetFields, limitsIn } from './BudgetFields.tsx'
import { changeRunOptions } from './budget.ts'

function Breakdown({ run }: { run: Run }) {
  const { usage, costUsd, savedUsd, importedSpend, unpricedModels = [] } = run
  const tokens = (count: number) => `${count.toLocaleString('en-US')} tokens`
  const rows = [
    ['Read from cache', tokens(usage.cacheRead)],
    ['Written to cache', tokens(usage.cacheWrite)],
    ['Other input', tokens(usage.input)],
    ['Output', tokens(usage.output)],
    [run.hasExternalAgent ? 'Cost at list price' : 'Cost', formatUsd(costUsd)],
  ]
  if (costUsd !== null && savedUsd !== null) rows.push(['Without the cache', formatUsd(costUsd + savedUsd)])
  if (importedSpend) rows.push(['Spent before the import', formatUsd(importedSpend.costUsd)])
  return (
    <div className="border-b pb-3">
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
          Some requests have no known {unpricedModels.length > 0 ? 'price' : 'cost'}, and only the step limit
          holds those back.{run.hasExternalAgent && ' Codex reports tokens alone.'}
          {unpricedModels.map((model) => (
            <Button
              key={model}
              variant="link"
              className="flex! max-w-full"
              onClick={() => showSettings({ tab: 'prices', model })}
            >
              <span className="truncate">Enter a price for {model}</span>
            </Button>
          ))}
        </p>
      )}
    </div>
  )
}

export function CostDetails({ run, onDone }: { run: Run; onDone(): void }) {
  const save = useFormAction(async (form: FormData) => {
    const cacheTtl = form.get('cacheTtl') === '1h' ? '1h' : '5m'
    const options = { ...limitsIn(form), cacheTtl } as const
    const same = Object.entries(options).every(
      ([name, value]) => run.options[name as keyof typeof options] === value,
    )
    await changeRunOptions(run, options)
    showToast(same ? 'Nothing was changed.' : 'The budget is saved.')
    onDone()
  })
  return (
    <Form onSubmit={save.run}>
      <Breakdown run={run} />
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

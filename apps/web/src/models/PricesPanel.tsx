import { AnabranchError, type ModelOverride, type ModelSettings, type Price } from '@anabranch/core'
import { useId, useState } from 'react'
import { client } from '../data/client.ts'
import { refresh, useApi } from '../data/queries.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Form } from '../ui/Form.tsx'
import { Field, Select, TextInput } from '../ui/fields.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { numberIn } from './format.ts'

const RATES: [keyof Price, string][] = [
  ['input', 'Input'],
  ['output', 'Output'],
  ['cacheRead', 'Cache read'],
  ['cacheWrite', 'Write, 5 min'],
  ['cacheWrite1h', 'Write, 1 hour'],
]

export function PricesPanel({ settings, first }: { settings: ModelSettings; first?: string }) {
  const models = useApi('models', 'POST /models/list', { body: {} }).data?.models ?? []
  const [typed, setTyped] = useState(first ?? settings.model?.model ?? '')
  const model = typed.trim()
  const own = Object.hasOwn(settings.overrides, model) ? settings.overrides[model] : undefined
  const info = models.find(({ id }) => id === model)
  const price = own?.price ?? info?.price
  const listId = useId()
  // Saving only a limit must not turn today's listed price into the user's own.
  const withoutKnownPrice = (override: ModelOverride) =>
    !own?.price && RATES.every(([name]) => override.price?.[name] === price?.[name])
      ? { ...override, price: undefined }
      : override
  const save = useFormAction(async (form: FormData | null) => {
    await client.call('PATCH /models/settings', {
      body: { overrides: { [model]: form && withoutKnownPrice(overrideIn(form)) } },
    })
    await refresh('models')
    showToast(form ? `Saved for ${model}.` : `${model} has its built-in figures again.`)
  })

  return (
    <Form onSubmit={save.run}>
      <p className="text-muted">
        Dollars per million tokens. The built-in prices are Anthropic's as of {settings.pricesAsOf}. Yours
        count instead, from the next request on, and for earlier ones that had no price. Enter 0 for a model
        that costs nothing.
      </p>
      <Field label="Model">
        <TextInput required list={listId} value={typed} onChange={setTyped} />
      </Field>
      <datalist id={listId}>
        {[...new Set([...Object.keys(settings.overrides), ...models.map(({ id }) => id)])].map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <div key={JSON.stringify([model, price, own])} className="grid grid-cols-5 gap-x-2 gap-y-3">
        {RATES.map(([name, label]) => (
          <Field key={name} label={label}>
            <TextInput name={name} type="number" min={0} step="any" defaultValue={price?.[name] ?? ''} />
          </Field>
        ))}
        <Field label="Context window in tokens" className="col-span-2">
          <TextInput
            name="contextWindow"
            type="number"
            min={1000}
            placeholder={String(info?.contextWindow ?? 'Unknown')}
            defaultValue={own?.contextWindow ?? ''}
          />
        </Field>
        <Field label="Longest reply">
          <TextInput
            name="maxOutput"
            type="number"
            min={256}
            placeholder={String(info?.maxOutput ?? 'Unknown')}
            defaultValue={own?.maxOutput ?? ''}
          />
        </Field>
        {info?.provider !== 'anthropic' && (
          <Field label="OpenAI API" className="col-span-2">
            <Select name="api" defaultValue={own?.api ?? ''}>
              <option value="">Automatic</option>
              <option value="chat">Chat completions</option>
              <option value="responses">Responses</option>
            </Select>
          </Field>
        )}
      </div>
      <ErrorNote error={save.error} />
      <div className="flex gap-2">
        {own && <Button onClick={() => save.run(null)}>Remove my figures</Button>}
        <Button type="submit" variant="primary" className="ml-auto" busy={save.pending}>
          Save
        </Button>
      </div>
    </Form>
  )
}

function overrideIn(form: FormData): ModelOverride {
  const [input, output, cacheRead, cacheWrite, cacheWrite1h] = RATES.map(
    ([name]) => numberIn(form, name) ?? undefined,
  )
  const limits = {
    contextWindow: numberIn(form, 'contextWindow') ?? undefined,
    maxOutput: numberIn(form, 'maxOutput') ?? undefined,
    api: (form.get('api') as ModelOverride['api']) || undefined,
  }
  if (input !== undefined && output !== undefined) {
    return { ...limits, price: { input, output, cacheRead, cacheWrite, cacheWrite1h } }
  }
  if ((input ?? output ?? cacheRead ?? cacheWrite ?? cacheWrite1h) === undefined) return limits
  throw new AnabranchError('incomplete-price', 'A price needs both an input and an output figure.', {
    hint: 'Fill in both, or leave every price empty.',
  })
}

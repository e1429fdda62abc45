import {
  type ConnectionInfo,
  type ConnectionInput,
  counted,
  type Effort,
  formatDuration,
  type ModelInfo,
  type ModelSettings,
} from '@anabranch/core'
import { CircleCheck } from 'lucide-react'
import { useId, useState } from 'react'
import { client } from '../data/client.ts'
import { writeDraft } from '../data/drafts.ts'
import { refresh, useApi } from '../data/queries.ts'
import { closeOverlay, showSettings } from '../state/overlay.ts'
import { useFormAction } from '../ui/action.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import { Form } from '../ui/Form.tsx'
import { Field, Select, TextArea, TextInput } from '../ui/fields.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { EFFORTS, numberIn, priceText } from './format.ts'

type Protocol = ConnectionInput['provider']

const ADDRESS_HINTS: Record<Protocol, string> = {
  anthropic: 'Anthropic, or any server that speaks the Messages API. OpenRouter: https://openrouter.ai/api',
  openai:
    'Ollama: http://localhost:11434/v1 · llama.cpp: http://localhost:8080/v1 · vLLM: http://localhost:8000/v1',
}

const HEADER_EXAMPLES: Record<Protocol, string> = {
  anthropic: 'anthropic-workspace-id: wrkspc_…',
  openai: 'OpenAI-Project: proj_…',
}

interface PanelProps {
  provider: Protocol
  settings: ModelSettings
}

export function ServerPanel({ provider, settings }: PanelProps) {
  const { source, baseUrl } = settings.connections[provider]
  return (
    <div className="flex flex-col gap-3">
      <Field label="Provider">
        <Select
          value={provider}
          onChange={(next) => showSettings({ tab: 'server', provider: next as Protocol })}
        >
          <option value="anthropic">Anthropic or compatible</option>
          <option value="openai">OpenAI-compatible</option>
        </Select>
      </Field>
      <ServerForm key={`${provider} ${source} ${baseUrl}`} {...{ provider, settings }} />
    </div>
  )
}

function ServerForm({ provider, settings }: PanelProps) {
  const current = settings.connections[provider]
  const chosen = settings.model?.provider === provider ? settings.model : undefined
  const [baseUrl, setBaseUrl] = useState(current.baseUrl)
  const [apiKey, setApiKey] = useState('')
  // Undefined keeps the headers that are known for this address.
  const [headers, setHeaders] = useState<string>()
  const [model, setModel] = useState(chosen?.model ?? '')
  const [tested, setTested] = useState<{ models: ModelInfo[]; replyMs: number | null }>()
  const known = useApi('models', 'POST /models/list', { body: {} }).data?.models.filter(
    (each) => each.provider === provider,
  )
  const moved = baseUrl.trim() !== current.baseUrl
  const models = tested?.models ?? (moved ? [] : (known ?? []))
  const connection = {
    provider,
    baseUrl: baseUrl.trim() || undefined,
    apiKey: apiKey.trim() || undefined,
    headers,
  }

  const test = useFormAction(async () => {
    setTested(undefined)
    // The model that was chosen for another server says nothing about this one.
    const wanted = moved && model === chosen?.model ? '' : model.trim()
    const result = await client.call('POST /models/test', {
      body: { ...connection, model: wanted || undefined },
    })
    setTested(result)
    if (!wanted) setModel((result.models.find(({ id }) => id === model) ?? result.models[0])?.id ?? model)
  })
  const save = useFormAction(async (form: FormData) => {
    const body = {
      model: { provider, model, effort: (form.get('effort') as Effort) || undefined },
      maxRequests: numberIn(form, 'maxRequests') ?? undefined,
    }
    if (moved || connection.apiKey || headers !== undefined || current.source === 'none') {
      await client.call('POST /models/connections', { body: connection })
    }
    await client.call('PATCH /models/settings', { body })
    // A model that was once picked in the task box would outrank the new default.
    if (model !== chosen?.model || body.model.effort !== chosen.effort) writeDraft('task model', undefined)
    await refresh('models')
    showToast('The settings are saved.')
    closeOverlay()
  })
  const forget = () => client.call('DELETE /models/connections/:provider', { params: { provider } })
  const listId = useId()
  const keptHeaders = moved || headers !== undefined ? undefined : current.headerNames
  const failed = save.error ?? test.error

  /** Clears the errors of earlier saves and tests. */
  function forgetOutcome() {
    if (save.error) save.reset()
    if (test.error) test.reset()
  }

  return (
    <Form
      onSubmit={(form) => {
        forgetOutcome()
        save.run(form)
      }}
    >
      <Field label="Server address" hint={ADDRESS_HINTS[provider]}>
        <TextInput
          type="url"
          value={baseUrl}
          onChange={(next) => {
            setBaseUrl(next)
            setTested(undefined)
          }}
        />
      </Field>
      <Field
        label="API key"
        hint="It is saved in a file that only you can read, and sent to this address alone."
      >
        <TextInput
          type="password"
          placeholder={keyPlaceholder(current, moved)}
          value={apiKey}
          onChange={(next) => {
            setApiKey(next)
            setTested(undefined)
          }}
        />
      </Field>
      <div className="flex items-center gap-2">
        <Field
          label="Custom headers"
          hint="One Name: value a line. They are saved and sent as privately as the key."
          className="flex-1"
        >
          <TextArea
            className="max-h-24"
            spellCheck={false}
            placeholder={
              keptHeaders ? `Sending ${keptHeaders.join(', ')}. Type to replace` : HEADER_EXAMPLES[provider]
            }
            value={headers ?? ''}
            onChange={(text) => setHeaders(text || undefined)}
          />
        </Field>
        {keptHeaders && (
          <Button variant="ghost" onClick={() => setHeaders('')}>
            Remove headers
          </Button>
        )}
      </div>
      <div className="grid grid-cols-[2fr_1fr_1fr] gap-2">
        <Field label="Default model" hint="Test the connection to list the server's models.">
          <TextInput required list={listId} value={model} onChange={setModel} />
        </Field>
        <Field label="Effort">
          <Select name="effort" defaultValue={chosen?.effort ?? ''}>
            <option value="">Default</option>
            {EFFORTS.map((level) => (
              <option key={level}>{level}</option>
            ))}
          </Select>
        </Field>
        <Field
          label="Requests at once"
          hint={settings.maxRequestsOverridden ? 'Set by ANABRANCH_MAX_REQUESTS.' : undefined}
        >
          <TextInput
            name="maxRequests"
            type="number"
            min={1}
            max={10_000}
            disabled={settings.maxRequestsOverridden}
            defaultValue={settings.maxRequests}
          />
        </Field>
      </div>
      <datalist id={listId}>
        {models.map(({ id, price }) => (
          <option key={id} value={id} label={priceText(price)} />
        ))}
      </datalist>
      {tested && !failed && <TestResult {...tested} chosen={model} onPick={setModel} />}
      <ErrorNote error={failed} />
      <div className="flex gap-2">
        <Button
          busy={test.pending}
          onClick={() => {
            forgetOutcome()
            test.run()
          }}
        >
          Test connection
        </Button>
        {current.source === 'saved' && (
          <ActionButton variant="ghost" action={forget}>
            Forget this server
          </ActionButton>
        )}
        <Button type="submit" variant="primary" className="ml-auto" busy={save.pending}>
          Save
        </Button>
      </div>
    </Form>
  )
}

function keyPlaceholder({ hasKey, source }: ConnectionInfo, moved: boolean): string {
  if (!hasKey || moved) return 'A local server usually needs none'
  return source === 'saved'
    ? 'A key is saved. Type to replace it'
    : "Using the key in the server's environment"
}

interface TestResultProps {
  models: ModelInfo[]
  replyMs: number | null
  chosen: string
  onPick(model: string): void
}

function TestResult({ models, replyMs, chosen, onPick }: TestResultProps) {
  return (
    <div className="rounded-md border">
      <p role="status" className="flex items-center gap-2 px-2.5 py-1.5">
        <CircleCheck className="text-done" />
        Connected. The server lists {counted(models.length, 'model')}.
        {replyMs !== null && ` The model answered in ${formatDuration(replyMs)}.`}
      </p>
      <div className="max-h-36 overflow-auto">
        {models.map(({ id, price }) => (
          <button
            key={id}
            type="button"
            aria-pressed={id === chosen}
            className="flex h-7 w-full items-center gap-2 border-t px-2.5 text-left hover:bg-hover aria-pressed:text-accent"
            onClick={() => onPick(id)}
          >
            <span className="flex-1 truncate font-mono text-sm">{id}</span>
            <span className="text-sm text-muted">{priceText(price)}</span>
          </button>
        ))}
      </div>
    </div>
  )
}

import type { Effort, ModelChoice, ModelSelection } from '@anabranch/core'
import { clsx } from 'clsx'
import { Command } from 'cmdk'
import { Check, ChevronDown } from 'lucide-react'
import { useState } from 'react'
import { useApi } from '../data/queries.ts'
import { openSettings } from '../state/overlay.ts'
import { Button } from '../ui/Button.tsx'
import { Choice, ChoiceInput, matches } from '../ui/choices.tsx'
import { Select } from '../ui/fields.tsx'
import { Popover } from '../ui/Popover.tsx'
import { ErrorNote, Loading } from '../ui/states.tsx'
import { EFFORTS, modelName, priceText } from './format.ts'

interface ModelPickerProps {
  value: ModelSelection
  onChange(selection: ModelSelection): void
  inherited?: ModelChoice
}

/** An empty value means `inherited`, or else the default model. */
export function ModelPicker({ value, onChange, inherited }: ModelPickerProps) {
  const settings = useApi('models', 'GET /models/settings', inherited ? null : {})
  const usual = inherited ?? settings.data?.model ?? undefined
  if (usual?.provider === 'demo') return <span className="text-muted">{modelName(usual)}</span>

  const model = value.model ?? usual?.model
  const effort = value.effort ?? (value.model ? undefined : usual?.effort)
  const name = model ? modelName({ provider: 'anthropic', model }) : 'No model yet'
  const trigger = (
    <Button variant="ghost" size="small" aria-label={`Model: ${name}`} className="max-w-64">
      <span className="truncate">{effort ? `${name} · ${effort}` : name}</span>
      <ChevronDown />
    </Button>
  )

  function pick({ provider, model }: ModelSelection, close: () => void) {
    const same = model === usual?.model && provider === usual?.provider
    onChange({ ...(!same && { provider, model }), ...(value.effort && { effort: value.effort }) })
    close()
  }

  return (
    <Popover
      label="Choose a model"
      align="end"
      // In the composer there is no room below, and only a minimum height makes it open upwards.
      className={clsx('flex w-88 flex-col justify-between', inherited && 'min-h-94')}
      trigger={trigger}
    >
      {(close) => (
        <>
          <ModelList chosen={model} onPick={(picked) => pick(picked, close)} />
          <div className="flex items-center gap-2 border-t p-2">
            <Select
              aria-label="Effort"
              value={value.effort ?? ''}
              onChange={(next) => onChange({ ...value, effort: (next as Effort) || undefined })}
            >
              <option value="">{inherited && !value.model ? 'Same effort' : 'Default effort'}</option>
              {EFFORTS.map((level) => (
                <option key={level} value={level}>
                  Effort: {level}
                </option>
              ))}
            </Select>
            <Button
              variant="link"
              className="ml-auto"
              onClick={() => {
                close()
                openSettings()
              }}
            >
              Settings
            </Button>
          </div>
        </>
      )}
    </Popover>
  )
}

function ModelList({
  chosen,
  onPick,
}: {
  chosen: string | undefined
  onPick(selection: ModelSelection): void
}) {
  const list = useApi('models', 'POST /models/list', { body: {} })
  const [search, setSearch] = useState('')
  const typed = search.trim()
  const models = (list.data?.models ?? []).filter(({ id, name }) => matches(typed, `${id} ${name}`))
  return (
    <Command label="Find a model" shouldFilter={false}>
      <ChoiceInput placeholder="Find a model, or type its id" value={search} onValueChange={setSearch} />
      {list.isPending && <Loading label="Asking the server" />}
      <ErrorNote className="m-2" error={list.error ?? list.data?.problems[0]} onRetry={list.refetch} />
      <Command.List className="max-h-64 overflow-auto p-1">
        {models.map(({ provider, id, name, price }) => (
          <Choice
            key={`${provider} ${id}`}
            value={`${provider} ${id}`}
            title={id}
            onSelect={() => onPick({ provider, model: id })}
          >
            <Check className={id === chosen ? 'text-accent' : 'invisible'} />
            <span className="flex-1 truncate">{name}</span>
            <span className="text-sm text-muted tabular-nums">{priceText(price)}</span>
          </Choice>
        ))}
        {typed && !models.some(({ id }) => id === typed) && (
          <Choice value="typed" onSelect={() => onPick({ model: typed })}>
            <span className="truncate">Use “{typed}”</span>
          </Choice>
        )}
      </Command.List>
      {list.data && !typed && (
        <p className="px-3 pb-2 text-sm text-muted">
          {models.length > 0 ? 'Prices are per million tokens.' : 'Connect a server under Settings.'}
        </p>
      )}
    </Command>
  )
}

import type { Effort, ModelChoice, ModelWish } from '@anabranch/core'
import { Check, ChevronDown } from 'lucide-react'
import { useState } from 'react'
import { useApi } from '../data/queries.ts'
import { Button } from '../ui/Button.tsx'
import { Select, TextInput } from '../ui/fields.tsx'
import { Popover } from '../ui/Popover.tsx'
import { ErrorNote, Loading } from '../ui/states.tsx'
import { EFFORTS, modelName, priceText } from './format.ts'
import { openSettings } from './open-settings.ts'

interface ModelPickerProps {
  value: ModelWish
  onChange(wish: ModelWish): void
  inherited?: ModelChoice
}

const ROW = 'flex h-7 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-hover'

/** An empty wish means `inherited`, or else the default model. */
export function ModelPicker({ value, onChange, inherited }: ModelPickerProps) {
  const [open, setOpen] = useState(false)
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

  function pick({ provider, model }: ModelWish) {
    const same = model === usual?.model && provider === usual?.provider
    onChange({ ...(!same && { provider, model }), ...(value.effort && { effort: value.effort }) })
    setOpen(false)
  }

  return (
    <Popover
      label="Choose a model"
      align="end"
      className="w-88"
      {...{ open, trigger }}
      onOpenChange={setOpen}
    >
      <ModelList chosen={model} onPick={pick} />
      <div className="flex items-center gap-2 border-t p-2">
        <Select
          aria-label="Effort"
          value={value.effort ?? ''}
          onChange={(event) => onChange({ ...value, effort: (event.target.value as Effort) || undefined })}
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
            setOpen(false)
            openSettings()
          }}
        >
          Settings
        </Button>
      </div>
    </Popover>
  )
}

function ModelList({ chosen, onPick }: { chosen: string | undefined; onPick(wish: ModelWish): void }) {
  const list = useApi('models', 'POST /models/list', { body: {} })
  const [search, setSearch] = useState('')
  const typed = search.trim()
  const models = (list.data?.models ?? []).filter(({ id, name }) =>
    `${id} ${name}`.toLowerCase().includes(typed.toLowerCase()),
  )
  return (
    <div className="flex flex-col gap-1 p-2">
      <TextInput
        aria-label="Find a model"
        placeholder="Find a model, or type its id"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !typed) return
          event.preventDefault()
          const match = models.find(({ id }) => id === typed) ?? models[0]
          onPick(match ? { provider: match.provider, model: match.id } : { model: typed })
        }}
      />
      {list.isPending && <Loading label="Asking the server" />}
      <ErrorNote error={list.error ?? list.data?.problems[0]} onRetry={list.refetch} />
      <div className="max-h-64 overflow-auto">
        {models.map(({ provider, id, name, price }) => (
          <button
            key={`${provider} ${id}`}
            type="button"
            className={ROW}
            aria-current={id === chosen}
            title={id}
            onClick={() => onPick({ provider, model: id })}
          >
            <Check className={id === chosen ? 'text-accent' : 'invisible'} />
            <span className="flex-1 truncate">{name}</span>
            <span className="text-sm text-muted tabular-nums">{priceText(price)}</span>
          </button>
        ))}
        {typed && !models.some(({ id }) => id === typed) && (
          <button type="button" className={ROW} onClick={() => onPick({ model: typed })}>
            <span className="truncate">Use “{typed}”</span>
          </button>
        )}
      </div>
      {list.data && !typed && (
        <p className="px-2 text-sm text-muted">
          {models.length > 0 ? 'Prices are per million tokens.' : 'Connect a server under Settings.'}
        </p>
      )}
    </div>
  )
}

import type { AgentName, Branch, ModelSelection, StepId } from '@anabranch/core'
import { Bot, X } from 'lucide-react'
import { type ClipboardEvent, type KeyboardEvent, useEffect, useRef } from 'react'
import { AgentPicker } from '../models/AgentPicker.tsx'
import { IconButton } from '../ui/Button.tsx'
import { dismissToast, showToast, type Toast } from '../ui/toasts.ts'
import { PromptArea } from './PromptArea.tsx'
import { listItems, type Variant } from './variants.ts'

interface VariantRowsProps {
  rows: readonly Variant[]
  /** `focus` is the row to put the cursor in. */
  onChange(rows: Variant[], focus?: number): void
  placeholder: string
  step: StepId
  parent: Branch
  /** What a row starts from when it is given a choice of its own. */
  usual: ModelSelection
}

export function VariantRows({ rows, onChange, placeholder, step, parent, usual }: VariantRowsProps) {
  const remove = (index: number) => onChange(rows.toSpliced(index, 1), Math.max(index - 1, 0))
  const changed = (index: number, change: Partial<Variant>) =>
    rows.map((row, at) => (at === index ? { ...row, ...change } : row))
  const several = rows.length > 1
  const splitToast = useRef<Toast>(null)
  // biome-ignore lint/correctness/useExhaustiveDependencies: after an edit or a fork, its action would restore stale rows
  useEffect(() => () => dismissToast(splitToast.current), [JSON.stringify(rows)])

  function onPaste(event: ClipboardEvent, index: number) {
    const text = event.clipboardData.getData('text/plain')
    const row = rows[index]
    const items = row?.prompt.trim() === '' ? listItems(text) : null
    if (!items) return
    event.preventDefault()
    onChange(
      rows.toSpliced(index, 1, ...items.map((prompt) => ({ ...row, prompt }))),
      index + items.length - 1,
    )
    splitToast.current = showToast(`The list became ${items.length} variants.`, {
      action: { label: 'Keep as one', run: () => onChange(changed(index, { prompt: text }), index) },
    })
  }

  function onKeyDown(event: KeyboardEvent, index: number) {
    if (event.key !== 'Backspace' || event.repeat || rows[index]?.prompt !== '' || !several) return
    event.preventDefault()
    remove(index)
  }

  function picker({ agent, ...model }: ModelSelection, index: number) {
    const choose = ([agent]: readonly AgentName[], model: ModelSelection) =>
      onChange(changed(index, { own: { ...model, agent } }))
    return (
      <fieldset aria-label={`Who works on row ${index + 1}`} className="flex min-w-0 justify-end">
        <AgentPicker agents={agent ? [agent] : []} model={model} parent={parent} onChange={choose} />
      </fieldset>
    )
  }

  return (
    <div className="-m-1 flex max-h-[36vh] min-h-10 flex-col gap-2 overflow-y-auto p-1">
      {rows.map(({ prompt, own }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row is its place
        <div key={index} className="relative">
          <PromptArea
            step={step}
            aria-label={`Variant ${index + 1}`}
            placeholder={index === 0 ? placeholder : 'Another way to try'}
            value={prompt}
            onChange={(prompt) => onChange(changed(index, { prompt }))}
            onPaste={(event) => onPaste(event, index)}
            onKeyDown={(event) => onKeyDown(event, index)}
            className={several || own ? 'max-h-28 pr-14' : 'max-h-[26vh]'}
          />
          <div className="absolute top-1 right-1 flex">
            {(several || own) && parent.model.provider !== 'demo' && (
              <IconButton
                icon={Bot}
                label={`Give row ${index + 1} its own agent and model`}
                aria-pressed={own !== undefined}
                onClick={() => onChange(changed(index, { own: own ? undefined : usual }))}
              />
            )}
            {several && (
              <IconButton icon={X} label={`Remove variant ${index + 1}`} onClick={() => remove(index)} />
            )}
          </div>
          {own && picker(own, index)}
        </div>
      ))}
    </div>
  )
}

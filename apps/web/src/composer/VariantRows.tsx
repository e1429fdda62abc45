import { X } from 'lucide-react'
import type { ClipboardEvent, KeyboardEvent } from 'react'
import { IconButton } from '../ui/Button.tsx'
import { TextArea } from '../ui/fields.tsx'
import { showToast } from '../ui/toasts.ts'
import { listItems } from './variants.ts'

interface VariantRowsProps {
  rows: readonly string[]
  /** `focus` is the row to put the cursor in. */
  onChange(rows: string[], focus?: number): void
  placeholder: string
}

export function VariantRows({ rows, onChange, placeholder }: VariantRowsProps) {
  const remove = (index: number) => onChange(rows.toSpliced(index, 1), Math.max(index - 1, 0))

  function onPaste(event: ClipboardEvent, index: number) {
    const text = event.clipboardData.getData('text/plain')
    const items = rows[index]?.trim() === '' ? listItems(text) : null
    if (!items) return
    event.preventDefault()
    onChange(rows.toSpliced(index, 1, ...items), index + items.length - 1)
    showToast(`The list became ${items.length} variants.`, {
      action: { label: 'Keep as one', run: () => onChange(rows.with(index, text), index) },
    })
  }

  function onKeyDown(event: KeyboardEvent, index: number) {
    if (event.key !== 'Backspace' || event.repeat || rows[index] !== '' || rows.length === 1) return
    event.preventDefault()
    remove(index)
  }

  return (
    <div className="-m-1 flex max-h-[36vh] min-h-10 flex-col gap-2 overflow-y-auto p-1">
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row is its place, and holds no state of its own
        <div key={index} className="relative">
          <TextArea
            aria-label={`Variant ${index + 1}`}
            placeholder={index === 0 ? placeholder : 'Another way to try'}
            value={row}
            onChange={(next) => onChange(rows.with(index, next))}
            onPaste={(event) => onPaste(event, index)}
            onKeyDown={(event) => onKeyDown(event, index)}
            className={rows.length > 1 ? 'max-h-28 pr-8' : 'max-h-[26vh]'}
          />
          {rows.length > 1 && (
            <IconButton
              icon={X}
              label={`Remove variant ${index + 1}`}
              className="absolute top-1 right-1"
              onClick={() => remove(index)}
            />
          )}
        </div>
      ))}
    </div>
  )
}

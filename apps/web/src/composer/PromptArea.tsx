import { folded, type StepId } from '@anabranch/core'
import { type ComponentProps, type KeyboardEvent, useId, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useApi } from '../data/queries.ts'
import { TextArea } from '../ui/fields.tsx'
import { matchesKeys } from '../ui/keys.ts'
import { lazily } from '../ui/lazily.tsx'

const Completions = lazily('Completions', () => import('./Completions.tsx'))

interface PromptAreaProps extends ComponentProps<typeof TextArea> {
  /** Whose files and commands to offer. */
  step: StepId
  value: string
  onChange(value: string): void
}

/** A file may be named anywhere, but a command counts only at the start. */
const UNFINISHED = /(?<=^|[\s(])@\S{0,200}$|(?<=^\s*)\/[\w:.-]{0,200}$/

/** A field for a prompt, which completes `@file` and `/command` as they are typed. */
export function PromptArea({ step, value, onChange, onKeyDown, ...rest }: PromptAreaProps) {
  const field = useRef<HTMLTextAreaElement>(null)
  const id = useId()
  // Where the last edit left the cursor, until the list is closed.
  const [end, setEnd] = useState<number | null>(null)
  const [pointedAt, setPointedAt] = useState(0)
  const word = end === null ? undefined : UNFINISHED.exec(value.slice(0, end))?.[0]
  const input = word ? { params: { step }, query: { word } } : null
  const { data = [] } = useApi('fixed', 'GET /steps/:step/completions', input, { keepPrevious: true })
  // The answer for the word before may still be showing.
  const offers = word
    ? data.filter((each) => each[0] === word[0] && folded(each).includes(folded(word.slice(1))))
    : []
  const current = Math.min(pointedAt, offers.length - 1)
  const open = offers.length > 0

  function take(offer: string | undefined) {
    if (!offer || !word || end === null) return
    const head = `${value.slice(0, end - word.length)}${offer} `
    flushSync(() => onChange(head + value.slice(end).replace(/^ /, '')))
    field.current?.setSelectionRange(head.length, head.length)
    setEnd(null)
  }

  function handleKey(event: KeyboardEvent<HTMLTextAreaElement>) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    const takes = matchesKeys(event, 'Enter') || matchesKeys(event, 'Tab')
    if (!open || event.nativeEvent.isComposing || !(by || takes)) return onKeyDown?.(event)
    event.preventDefault()
    if (by) setPointedAt((current + by + offers.length) % offers.length)
    else take(offers[current])
  }

  return (
    <>
      <TextArea
        {...rest}
        ref={field}
        value={value}
        aria-autocomplete="list"
        aria-controls={open ? id : undefined}
        aria-activedescendant={open ? `${id}-${current}` : undefined}
        onChange={(next) => {
          setEnd(field.current?.selectionEnd ?? null)
          setPointedAt(0)
          onChange(next)
        }}
        onSelect={({ currentTarget }) => setEnd((at) => (at === currentTarget.selectionEnd ? at : null))}
        onBlur={() => setEnd(null)}
        onKeyDown={handleKey}
      />
      {open && <Completions {...{ id, field, offers, current }} onTake={take} onClose={() => setEnd(null)} />}
    </>
  )
}

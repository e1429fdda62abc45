import { useEffect } from 'react'
import { ignore, isCharacter } from './stray-input.ts'

let typed = ''
let waiting = 0

function hold(event: Event) {
  if (event instanceof ClipboardEvent) typed += event.clipboardData?.getData('text') ?? ''
  else if (event instanceof KeyboardEvent) {
    if (isCharacter(event)) typed += event.key
    else if (event.key === 'Backspace') typed = typed.replace(/.$/su, '')
    // Enter would press the button that still has the focus.
    else if (event.key !== 'Enter') return
  }
  ignore(event)
}

function handOver() {
  if (--waiting > 0) return
  for (const type of ['keydown', 'paste']) removeEventListener(type, hold, true)
  if (typed && document.activeElement?.closest('[role=dialog]'))
    document.execCommand('insertText', false, typed)
  typed = ''
}

/** Stands in for a dialog that is being fetched, and keeps what is typed for the field that takes the focus. */
export function TypeAhead() {
  useEffect(() => {
    waiting++
    for (const type of ['keydown', 'paste']) addEventListener(type, hold, true)
    // The dialog takes the focus later in the same task.
    return () => queueMicrotask(handOver)
  }, [])
  return null
}

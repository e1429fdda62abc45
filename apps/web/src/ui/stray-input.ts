import { matchesKeys } from './keys.ts'

/** Keys that follow each other within this time are one burst of typing, or one press that bounced. */
const BURST_MS = 700
/** How long a key waits to see whether it begins a word. */
const ALONE_MS = 300

const buttonOf = ({ target }: Event) => (target instanceof Element ? target.closest('button') : null)

export function ignore(event: Event) {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/**
 * Makes one gesture one action. The second half of a double click presses neither a button that starts work
 * nor one that has just come under the pointer, and a submit key that is held or bounces counts once.
 */
export function ignoreRepeats(): void {
  let clicked: Element | null = null
  let submitted: KeyboardEvent | null = null
  function onClick(event: MouseEvent) {
    const button = buttonOf(event)
    if (event.detail <= 1) clicked = button
    else if (button && (button !== clicked || button.matches('[data-acts], [type=submit]'))) ignore(event)
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Control' || event.key === 'Meta') return
    const submits = matchesKeys(event, 'Mod+Enter')
    const presses = event.key === 'Enter' && !(event.target instanceof HTMLTextAreaElement)
    const bounced =
      submits &&
      event.target instanceof HTMLTextAreaElement &&
      submitted?.target === event.target &&
      event.timeStamp - submitted.timeStamp < BURST_MS
    submitted = submits ? event : null
    if (bounced || (event.repeat && (submits || presses))) ignore(event)
  }
  addEventListener('click', onClick, true)
  addEventListener('keydown', onKeyDown, true)
  for (const type of ['input', 'pointerdown']) {
    addEventListener(
      type,
      () => {
        submitted = null
      },
      true,
    )
  }
}

export const isCharacter = (event: KeyboardEvent) =>
  event.key.length === 1 && !event.ctrlKey && !event.metaKey

let typedAt = -Infinity

/** Whether a key belongs to words that were meant for a field. A character that is no shortcut begins them. */
export function isStrayTyping(event: KeyboardEvent, isShortcut: boolean): boolean {
  if (!isCharacter(event)) return false
  const stray = event.timeStamp - typedAt < BURST_MS || (!isShortcut && /\p{L}/u.test(event.key))
  if (stray) typedAt = event.timeStamp
  return stray
}

/** Acts on a key unless another character follows it at once. Any other input lets it act first. */
export function unlessWordFollows(act: () => void): void {
  const waiting = new AbortController()
  function decide(event?: Event) {
    waiting.abort()
    clearTimeout(timer)
    if (event instanceof KeyboardEvent && isCharacter(event) && !event.repeat) typedAt = event.timeStamp
    else act()
  }
  const timer = setTimeout(decide, ALONE_MS)
  for (const type of ['keydown', 'pointerdown'])
    addEventListener(type, decide, { capture: true, signal: waiting.signal })
}

import type { LucideIcon } from 'lucide-react'
import { useEffect, useLayoutEffect, useRef } from 'react'
import { matchesKeys } from '../ui/keys.ts'
import { isStrayTyping, unlessWordFollows } from '../ui/stray-input.ts'

/** An entry in the palette, and with `keys` a shortcut that the help lists. */
export interface Command {
  title: string
  /** Such as `F`, `Mod+Shift+Z` or `ArrowDown`. */
  keys?: string
  icon?: LucideIcon
  /** Asked when the palette opens or the key is pressed. */
  when?: () => boolean
  /** A shortcut with `Mod` may ask to work in a text field too. */
  whileTyping?: boolean
  /** It starts paid work, so its key must stand alone and not begin a word. */
  spends?: boolean
  /** Only a key: not in the palette. */
  unlisted?: boolean
  run(): void
}

const sources = new Set<{ current: readonly Command[] }>()

/** Offers commands while the component is mounted. The list need not be memoized. */
export function useCommands(commands: readonly Command[]): void {
  const source = useRef(commands)
  useLayoutEffect(() => {
    source.current = commands
  })
  useEffect(() => {
    sources.add(source)
    return () => void sources.delete(source)
  }, [])
}

export const allCommands = (): Command[] => [...sources].flatMap((source) => source.current)

export const isAvailable = (command: Command) => command.when?.() ?? true

const TYPING = 'textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=button])'
const OWNS_KEYS = '[role=dialog], [role=alertdialog], [role=menu], [role=listbox]'

export function runShortcut(event: KeyboardEvent): void {
  // Autofill sends key events that have no key.
  if (event.defaultPrevented || event.isComposing || !event.key) return
  const target = event.target instanceof Element ? event.target : document.body
  if (target.closest(OWNS_KEYS)) return
  const typing = target.matches(TYPING)
  const command = allCommands().findLast(
    (each) =>
      each.keys && matchesKeys(event, each.keys) && (!typing || each.whileTyping) && isAvailable(each),
  )
  if ((!typing && isStrayTyping(event, command !== undefined)) || !command) return
  event.preventDefault()
  // Holding a key goes on moving or zooming, and nothing else.
  if (event.repeat && !command.unlisted) return
  if (command.spends) unlessWordFollows(command.run)
  else command.run()
}

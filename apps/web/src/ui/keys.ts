type KeyPress = Pick<KeyboardEvent, 'key' | 'metaKey' | 'ctrlKey' | 'shiftKey' | 'altKey'>

export function matchesKeys(event: KeyPress, keys: string): boolean {
  const parts = keys.split(/\+(?=.)/)
  const key = parts.at(-1) ?? ''
  // Whether a sign such as `?` needs Shift depends on the keyboard.
  const shiftMatters = /^[a-z]/i.test(key)
  return (
    event.key.toLowerCase() === key.toLowerCase() &&
    !event.altKey &&
    (event.metaKey || event.ctrlKey) === parts.includes('Mod') &&
    (!shiftMatters || event.shiftKey === parts.includes('Shift'))
  )
}

const ARROWS = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', Enter: '↵', Escape: 'Esc' }
const onMac = /Mac|iPhone|iPad/.test(navigator.userAgent)
const NAMES: Record<string, string> = onMac ? { ...ARROWS, Mod: '⌘', Shift: '⇧' } : { ...ARROWS, Mod: 'Ctrl' }

/** `Mod+K` as this platform writes it. */
export function keysLabel(keys: string): string {
  return keys
    .split(/\+(?=.)/)
    .map((part) => NAMES[part] ?? part)
    .join(onMac ? '' : ' ')
}

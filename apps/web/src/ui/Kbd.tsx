import { clsx } from 'clsx'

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

/** A reminder beside a control's name, and no part of that name. */
export function Kbd({ keys, className }: { keys: string; className?: string }) {
  return (
    <span aria-hidden className={clsx('text-xs font-normal whitespace-nowrap', className)}>
      {keysLabel(keys)}
    </span>
  )
}

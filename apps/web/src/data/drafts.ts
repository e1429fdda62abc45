import { useCallback } from 'react'
import { create } from 'zustand'
import { showToast } from '../ui/toasts.ts'

const PREFIX = 'anabranch.draft.'

function savedDrafts(): Record<string, unknown> {
  const drafts: Record<string, unknown> = {}
  for (const [name, text] of Object.entries(localStorage)) {
    if (!name.startsWith(PREFIX)) continue
    try {
      drafts[name.slice(PREFIX.length)] = JSON.parse(text)
    } catch {
      localStorage.removeItem(name)
    }
  }
  return drafts
}

const useDrafts = create<Record<string, unknown>>(savedDrafts)

export const readDraft = (key: string): unknown => useDrafts.getState()[key]

/** Sets a draft, or clears it with `undefined`. */
export function writeDraft(key: string, value: unknown): void {
  useDrafts.setState({ [key]: value })
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key)
    else localStorage.setItem(PREFIX + key, JSON.stringify(value))
  } catch {
    showToast('This draft is too large to survive a reload.', { hint: 'Send it before you close this tab.' })
  }
}

/** State, as JSON, that survives a reload: the value, its setter, and a way to clear it once it is sent. */
export function useDraft<Value>(key: string, empty: Value): [Value, (value: Value) => void, () => void] {
  const value = useDrafts((drafts) => drafts[key]) as Value | undefined
  const set = useCallback((next: Value) => writeDraft(key, next), [key])
  const clear = useCallback(() => writeDraft(key, undefined), [key])
  return [value === undefined ? empty : value, set, clear]
}

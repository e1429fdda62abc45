import { create } from 'zustand'
import { createShared } from './shared-store.ts'

export type Theme = 'system' | 'light' | 'dark'

interface Preferences {
  theme: Theme
  minimap: boolean
  notify: boolean
  inspectorWidth: number
  /** Draw the replies that only call a tool, too. */
  showCalls: boolean
}

export const usePreferences = createShared<Preferences>('anabranch.preferences', {
  theme: 'system',
  minimap: false,
  notify: false,
  inspectorWidth: 400,
  showCalls: false,
})

export const useShownTheme = create<'light' | 'dark'>(() => 'light')

/** Keeps the page's colours in step with the choice, the system and other tabs. */
export function followTheme(): void {
  const systemDark = matchMedia('(prefers-color-scheme: dark)')
  const paint = () => {
    const { theme } = usePreferences.getState()
    const shown = theme === 'system' ? (systemDark.matches ? 'dark' : 'light') : theme
    document.documentElement.dataset.theme = shown
    useShownTheme.setState(shown, true)
  }
  paint()
  systemDark.addEventListener('change', paint)
  usePreferences.subscribe(paint)
}

import { create } from 'zustand'
import { persist } from 'zustand/middleware'

export type Theme = 'system' | 'light' | 'dark'

interface Preferences {
  theme: Theme
  minimap: boolean
  notify: boolean
  inspectorWidth: number
  /** Draw the replies that only call a tool, too. */
  showCalls: boolean
}

const KEY = 'anabranch.preferences'

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: 'system',
      minimap: false,
      notify: false,
      inspectorWidth: 400,
      showCalls: false,
    }),
    {
      name: KEY,
    },
  ),
)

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
  addEventListener('storage', (event) => {
    if (event.key === KEY) void usePreferences.persist.rehydrate()
  })
}

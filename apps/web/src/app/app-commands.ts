import { Bell, BellOff, HardDrive, Keyboard, type LucideIcon, Monitor, Moon, Plus, Sun } from 'lucide-react'
import { attempt } from '../data/action.ts'
import { currentGraph } from '../data/graph.ts'
import { useCommands } from './commands.ts'
import { toggleNotifications } from './notifications.ts'
import { openOverlay } from './overlay.ts'
import { type Theme, usePreferences } from './preferences.ts'
import { openStart } from './view.ts'

export const THEMES: { theme: Theme; title: string; icon: LucideIcon }[] = [
  { theme: 'light', title: 'Light theme', icon: Sun },
  { theme: 'dark', title: 'Dark theme', icon: Moon },
  { theme: 'system', title: "The system's theme", icon: Monitor },
]

export const startAnotherRun = () => openStart(currentGraph()?.run.project)

export function useAppCommands(): void {
  const notify = usePreferences((preferences) => preferences.notify)
  useCommands([
    {
      title: 'Commands and search',
      keys: 'Mod+K',
      whileTyping: true,
      unlisted: true,
      run: () => openOverlay({ kind: 'palette' }),
    },
    { title: 'Show the keys', keys: '?', icon: Keyboard, run: () => openOverlay({ kind: 'help' }) },
    { title: 'Disk use', icon: HardDrive, run: () => openOverlay({ kind: 'storage' }) },
    { title: 'New run', icon: Plus, run: startAnotherRun },
    {
      title: notify ? 'Stop notifying me' : 'Notify me when a run comes to rest',
      icon: notify ? BellOff : Bell,
      run: () => attempt(toggleNotifications),
    },
    ...THEMES.map(({ theme, ...command }) => ({ ...command, run: () => usePreferences.setState({ theme }) })),
  ])
}

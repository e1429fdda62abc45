import { Bell, BellOff, HardDrive, Keyboard, type LucideIcon, Monitor, Moon, Plus, Sun } from 'lucide-react'
import { useCommands } from '../state/commands.ts'
import { currentGraph } from '../state/open-run.ts'
import { openOverlay } from '../state/overlay.ts'
import { type Theme, usePreferences } from '../state/preferences.ts'
import { openStart } from '../state/view.ts'
import { attempt } from '../ui/action.ts'
import { toggleNotifications } from './notifications.ts'

export const THEMES: { theme: Theme; title: string; icon: LucideIcon }[] = [
  { theme: 'light', title: 'Light theme', icon: Sun },
  { theme: 'dark', title: 'Dark theme', icon: Moon },
  { theme: 'system', title: "The system's theme", icon: Monitor },
]

export const startAnotherRun = () => openStart(currentGraph()?.run.project)

export function useNotifyCommand() {
  const notify = usePreferences((preferences) => preferences.notify)
  const title = notify ? 'Stop notifying me' : 'Notify me when a run finishes'
  return { title, icon: notify ? BellOff : Bell, run: () => attempt(toggleNotifications) }
}

export function useAppCommands(): void {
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
    useNotifyCommand(),
    ...THEMES.map(({ theme, ...command }) => ({ ...command, run: () => usePreferences.setState({ theme }) })),
  ])
}

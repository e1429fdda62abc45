import type { Run } from '@anabranch/core'
import {
  Check,
  Ellipsis,
  GitFork,
  HardDrive,
  Keyboard,
  Plus,
  Search,
  Settings,
  SlidersHorizontal,
} from 'lucide-react'
import { ExportMenu } from '../export/ExportMenu.tsx'
import { RunMenuItems } from '../manage/RunMenuItems.tsx'
import { RunCost } from '../models/RunCost.tsx'
import { useRun } from '../state/open-run.ts'
import { openOverlay, openSettings } from '../state/overlay.ts'
import { usePreferences } from '../state/preferences.ts'
import { IconButton } from '../ui/Button.tsx'
import { Kbd } from '../ui/Kbd.tsx'
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu.tsx'
import { startAnotherRun, THEMES, useNotifyCommand } from './app-commands.ts'
import { BranchCounts } from './BranchCounts.tsx'
import { RunSwitcher } from './RunSwitcher.tsx'

export function Header() {
  const run = useRun()
  return (
    <header className="flex h-11.5 shrink-0 items-center gap-2 border-b bg-surface pr-3 pl-4 max-md:gap-0.5 max-md:px-2">
      <h1 className="flex items-center gap-3 font-semibold">
        <GitFork className="text-accent" />
        <span className={run && 'max-xl:sr-only'}>Anabranch</span>
      </h1>
      <RunSwitcher run={run} />
      {run && (
        <IconButton icon={Plus} label="New run" className="-ml-1.5 max-md:hidden" onClick={startAnotherRun} />
      )}
      <span className="flex-1" />
      {run && <BranchCounts />}
      <button
        type="button"
        onClick={() => openOverlay({ kind: 'palette' })}
        className="flex h-7 shrink-0 items-center gap-1.5 rounded-md border px-2.25 text-muted transition-colors hover:border-edge max-md:border-0 max-md:px-1.25 xl:w-52"
      >
        <Search />
        <span className="mr-auto max-xl:sr-only">Search steps</span>
        <Kbd keys="Mod+K" className="max-md:hidden" />
      </button>
      {run && (
        <>
          <RunCost run={run} />
          <IconButton
            icon={SlidersHorizontal}
            label="Run options"
            onClick={() => openOverlay({ kind: 'options', run })}
          />
          <ExportMenu run={run} />
        </>
      )}
      <MainMenu run={run} />
    </header>
  )
}

function MainMenu({ run }: { run: Run | undefined }) {
  const chosen = usePreferences((preferences) => preferences.theme)
  const notify = useNotifyCommand()
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label="More" />}>
      {run && <RunMenuItems run={run} />}
      <MenuItem icon={Settings} onSelect={openSettings}>
        Models and keys
      </MenuItem>
      <MenuItem icon={HardDrive} onSelect={() => openOverlay({ kind: 'storage' })}>
        Disk use
      </MenuItem>
      <MenuItem icon={notify.icon} onSelect={notify.run}>
        {notify.title}
      </MenuItem>
      <MenuItem icon={Keyboard} keys="?" onSelect={() => openOverlay({ kind: 'help' })}>
        Keys
      </MenuItem>
      <MenuSeparator />
      {THEMES.map(({ theme, title, icon }) => (
        <MenuItem key={theme} icon={icon} onSelect={() => usePreferences.setState({ theme })}>
          <span className="flex items-center justify-between">
            {title}
            {theme === chosen && <Check role="img" aria-label="chosen" className="text-accent" />}
          </span>
        </MenuItem>
      ))}
    </Menu>
  )
}

import { lazy } from 'react'
import { Dialog } from '../ui/Dialog.tsx'
import { Boundary } from '../ui/states.tsx'
import { useSettingsOpen } from './open-settings.ts'

const SettingsPanels = lazy(async () => ({ default: (await import('./SettingsPanels.tsx')).SettingsPanels }))

/** Always mounted; `openSettings` shows it. */
export function SettingsDialog() {
  if (!useSettingsOpen()) return null
  const close = () => useSettingsOpen.setState(false, true)
  return (
    <Dialog title="Settings" size="medium" onClose={close}>
      <Boundary>
        <SettingsPanels onDone={close} />
      </Boundary>
    </Dialog>
  )
}

import { Boundary } from '../ui/Boundary.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { lazily } from '../ui/lazily.tsx'
import { Loading } from '../ui/states.tsx'
import { showSettings, useSettingsPlace } from './open-settings.ts'

const SettingsPanels = lazily('SettingsPanels', () => import('./SettingsPanels.tsx'), <Loading />)

/** Always mounted; `openSettings` shows it. */
export function SettingsDialog() {
  const place = useSettingsPlace()
  if (!place) return null
  return (
    <Dialog title="Settings" size="medium" onClose={() => showSettings(null)}>
      <Boundary>
        <SettingsPanels {...place} />
      </Boundary>
    </Dialog>
  )
}

import { useApi } from '../data/queries.ts'
import { closeOverlay, type SettingsPlace, showSettings } from '../state/overlay.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { Pending } from '../ui/states.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { PricesPanel } from './PricesPanel.tsx'
import { ServerPanel } from './ServerPanel.tsx'

const TABS = [
  { value: 'server', label: 'Model' },
  { value: 'prices', label: 'Prices' },
] as const

function SettingsPanels({ tab, provider }: SettingsPlace) {
  const settings = useApi('models', 'GET /models/settings', {})
  if (settings.error || !settings.data) return <Pending error={settings.error} onRetry={settings.refetch} />
  return (
    <Tabs
      label="Settings"
      tabs={TABS}
      value={tab}
      onChange={(next) => showSettings({ tab: next, provider })}
      className="-mx-4"
    >
      <div className="px-4 pt-3">
        {tab === 'server' ? (
          <ServerPanel
            provider={provider ?? (settings.data.model?.provider === 'openai' ? 'openai' : 'anthropic')}
            settings={settings.data}
          />
        ) : (
          <PricesPanel settings={settings.data} />
        )}
      </div>
    </Tabs>
  )
}

export const SettingsDialog = (place: SettingsPlace) => (
  <Dialog title="Settings" size="medium" onClose={closeOverlay}>
    <SettingsPanels {...place} />
  </Dialog>
)

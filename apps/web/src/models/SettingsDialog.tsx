import { useState } from 'react'
import { useApi } from '../data/queries.ts'
import { closeOverlay, type SettingsPage, showSettings } from '../state/overlay.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { Pending } from '../ui/states.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { PricesPanel } from './PricesPanel.tsx'
import { ServerPanel } from './ServerPanel.tsx'

const TABS = [
  { value: 'server', label: 'Model' },
  { value: 'prices', label: 'Prices' },
] as const

function SettingsPanels({ tab, provider, model }: SettingsPage) {
  const [seen, setSeen] = useState(new Set([tab]))
  if (!seen.has(tab)) setSeen(new Set([...seen, tab]))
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
      {/* A tab that has been seen stays mounted, and so keeps what was typed into it. */}
      <div className="px-4 pt-3" hidden={tab !== 'server'}>
        {seen.has('server') && (
          <ServerPanel
            provider={provider ?? (settings.data.model?.provider === 'openai' ? 'openai' : 'anthropic')}
            settings={settings.data}
          />
        )}
      </div>
      <div className="px-4 pt-3" hidden={tab !== 'prices'}>
        {seen.has('prices') && <PricesPanel settings={settings.data} first={model} />}
      </div>
    </Tabs>
  )
}

export const SettingsDialog = (page: SettingsPage) => (
  <Dialog title="Settings" size="medium" onClose={closeOverlay}>
    <SettingsPanels {...page} />
  </Dialog>
)

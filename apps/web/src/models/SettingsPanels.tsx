import { useState } from 'react'
import { useApi } from '../data/queries.ts'
import { ErrorNote, Loading } from '../ui/states.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { PricesPanel } from './PricesPanel.tsx'
import { ServerPanel } from './ServerPanel.tsx'

const TABS = [
  { value: 'server', label: 'Model' },
  { value: 'prices', label: 'Prices' },
] as const

type Tab = (typeof TABS)[number]['value']

export function SettingsPanels({ onDone }: { onDone(): void }) {
  const settings = useApi('models', 'GET /models/settings', {})
  const [tab, setTab] = useState<Tab>('server')
  if (settings.error) return <ErrorNote error={settings.error} onRetry={settings.refetch} />
  if (!settings.data) return <Loading />
  return (
    <Tabs<Tab> label="Settings" tabs={TABS} value={tab} onChange={setTab} className="-mx-4">
      <div className="px-4 pt-3">
        {tab === 'server' ? (
          <ServerPanel settings={settings.data} onDone={onDone} />
        ) : (
          <PricesPanel settings={settings.data} />
        )}
      </div>
    </Tabs>
  )
}

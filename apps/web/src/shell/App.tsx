import { Link2Off } from 'lucide-react'
import { useEffect } from 'react'
import { useConnection } from '../data/connection.ts'
import { ImportDropZone } from '../import/ImportDropZone.tsx'
import { runShortcut } from '../state/commands.ts'
import { useView } from '../state/view.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'
import { EmptyState, Loading } from '../ui/states.tsx'
import { Toaster } from '../ui/Toaster.tsx'
import { useAppCommands } from './app-commands.ts'
import { LostConnection } from './banners.tsx'
import { Header } from './Header.tsx'
import { Overlays } from './Overlays.tsx'
import { StatusAlerts } from './StatusAlerts.tsx'

const Start = lazily('Start', () => import('../start/Start.tsx'), <Loading />)
const RunScreen = lazily('RunScreen', () => import('./RunScreen.tsx'), <Loading />)

export function App() {
  const stale = useConnection((connection) => connection === 'stale')
  return <div className="flex h-dvh flex-col overflow-clip">{stale ? <StaleLink /> : <Explorer />}</div>
}

function Explorer() {
  const run = useView((view) => view.run)
  useAppCommands()
  useEffect(() => {
    addEventListener('keydown', runShortcut)
    return () => removeEventListener('keydown', runShortcut)
  }, [])
  return (
    <>
      <Header />
      <LostConnection />
      <Boundary key={run}>{run ? <RunScreen run={run} /> : <Start />}</Boundary>
      <StatusAlerts />
      <Overlays />
      <ImportDropZone />
      <Toaster />
    </>
  )
}

function StaleLink() {
  return (
    <main className="flex flex-1">
      <h1 className="sr-only">Anabranch</h1>
      <EmptyState icon={Link2Off} title="This link is out of date">
        The server does not know this page's token. Run <code>anabranch</code> or <code>npm start</code>, and
        open the address that it prints. Your runs and drafts are safe.
      </EmptyState>
    </main>
  )
}

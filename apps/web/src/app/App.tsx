import { lazy, useEffect } from 'react'
import { useRun } from '../data/graph.ts'
import { MergeLayer } from '../merge/MergeLayer.tsx'
import { SettingsDialog } from '../models/SettingsDialog.tsx'
import { ImportDropZone } from '../transfer/ImportDropZone.tsx'
import { Boundary } from '../ui/states.tsx'
import { Toaster } from '../ui/Toaster.tsx'
import { runShortcut } from './commands.ts'
import { useSelection } from './selection.ts'

const Inspector = lazy(async () => ({ default: (await import('../inspector/Inspector.tsx')).Inspector }))

export function App() {
  const run = useRun()
  const selection = useSelection()
  useEffect(() => {
    addEventListener('keydown', runShortcut)
    return () => removeEventListener('keydown', runShortcut)
  }, [])
  return (
    <div className="flex h-dvh justify-end">
      <aside className="flex w-100 flex-col border-l bg-surface">
        <Boundary>{selection && <Inspector {...selection} />}</Boundary>
      </aside>
      {run && <MergeLayer />}
      <SettingsDialog />
      <ImportDropZone />
      <Toaster />
    </div>
  )
}

import { RunOptionsDialog } from '../start/RunOptionsDialog.tsx'
import { KeyHelp } from './KeyHelp.tsx'
import { useOverlay } from './overlay.ts'

export function Overlays() {
  const overlay = useOverlay()
  switch (overlay?.kind) {
    case 'help':
      return <KeyHelp />
    case 'options':
      return <RunOptionsDialog run={overlay.run} />
    default:
      return null
  }
}

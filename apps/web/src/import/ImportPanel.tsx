import { counted } from '@anabranch/core'
import { FileInput } from 'lucide-react'
import { Button } from '../ui/Button.tsx'
import { useFoundLogs } from './found-logs.ts'
import { chooseImport, useImportProject } from './importing.ts'

/** On the start screen: brings in another agent's log or an archive. */
export function ImportPanel() {
  const found = useFoundLogs(useImportProject()).data?.length ?? 0
  return (
    <section aria-label="Import" className="flex items-center gap-3 rounded-md border bg-surface p-3">
      <div className="flex-1">
        <h2 className="flex items-center gap-2 font-semibold">
          <FileInput className="text-muted" />
          Open work that you already have
        </h2>
        <p className="text-sm text-muted">
          {found > 0
            ? `This folder has ${counted(found, 'log')} from other agents. Looking needs no key.`
            : 'Drop a Claude Code, pi or Codex log here, or an archive. Looking needs no key.'}
        </p>
      </div>
      <Button onClick={chooseImport}>Import…</Button>
    </section>
  )
}

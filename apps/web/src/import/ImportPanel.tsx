import { counted } from '@anabranch/core'
import { FileInput } from 'lucide-react'
import { Button } from '../ui/Button.tsx'
import { Card } from '../ui/Card.tsx'
import { chooseImport, useFoundLogs, useImportProject } from './importing.ts'

/** On the start screen: brings in another agent's log or an archive. */
export function ImportPanel() {
  const found = useFoundLogs(useImportProject()).data?.length ?? 0
  return (
    <Card
      label="Import"
      icon={FileInput}
      title="Open work that you already have"
      description={
        found > 0
          ? `This folder has ${counted(found, 'log')} from other agents. Looking needs no key.`
          : 'Drop a Claude Code, pi or Codex log here, or an archive. Looking needs no key.'
      }
      button={<Button onClick={chooseImport}>Import…</Button>}
    />
  )
}

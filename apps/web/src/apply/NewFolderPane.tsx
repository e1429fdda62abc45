import type { Branch } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { useRun } from '../state/open-run.ts'
import { closeOverlay } from '../state/overlay.ts'
import { useFormAction } from '../ui/action.ts'
import { CodeInput, Field } from '../ui/fields.tsx'
import { ErrorNote, Note } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { Pane } from './Pane.tsx'

export function NewFolderPane({ branch }: { branch: Branch }) {
  const hasFolder = useRun()?.project !== null
  const [folder, setFolder] = useState('')
  const write = useFormAction(async () => {
    const request = { params: { step: branch.head }, body: { folder: folder.trim() } }
    const written = await client.call('POST /steps/:step/checkout', request)
    closeOverlay()
    showToast(`Wrote the files to ${written.folder}.`)
  })
  return (
    <Pane action={{ ...write, label: 'Write the files', disabled: folder.trim() === '' }}>
      {!hasFolder && (
        <Note>This run has no folder to apply to. Write its files to a new one, or take a patch.</Note>
      )}
      <Field label="Folder" hint="The whole path of a new or empty folder. Ignored files are not written.">
        <CodeInput value={folder} onChange={setFolder} />
      </Field>
      <ErrorNote error={write.error} />
    </Pane>
  )
}

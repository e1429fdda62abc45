import type { Branch, Run, Step } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { stepTitle } from '../data/run-graph.ts'
import { closeOverlay } from '../state/overlay.ts'
import { FormDialog } from '../ui/FormDialog.tsx'
import { Field, TextInput } from '../ui/fields.tsx'

export function RenameRun({ run }: { run: Run }) {
  const save = (title: string) =>
    client.call('PATCH /runs/:run', { params: { run: run.id }, body: { title } })
  return <RenameDialog title="Rename the run" name={run.title} save={save} />
}

export function RenameBranch({ branch }: { branch: Branch }) {
  const save = (label: string) =>
    client.call('PATCH /branches/:branch', { params: { branch: branch.id }, body: { label } })
  return <RenameDialog title="Rename the branch" name={branch.label} save={save} />
}

export function RenameStep({ step }: { step: Step }) {
  const save = (name: string) =>
    client.call('PATCH /steps/:step', {
      params: { step: step.id },
      body: { alias: name && name !== step.name ? name : null },
    })
  return <RenameDialog title="Rename the step" name={stepTitle(step)} recorded={step.name} save={save} />
}

interface RenameDialogProps {
  title: string
  name: string
  /** The name that an empty field goes back to. */
  recorded?: string
  save(name: string): Promise<unknown>
}

function RenameDialog({ title, name, recorded, save }: RenameDialogProps) {
  const [typed, setTyped] = useState(name)
  const ready = recorded !== undefined || typed.trim() !== ''
  return (
    <FormDialog
      title={title}
      onClose={closeOverlay}
      submitLabel="Rename"
      ready={ready}
      submit={() => save(typed.trim())}
    >
      <Field label="Name" hint={recorded && 'Leave it empty to go back to the recorded name.'}>
        <TextInput maxLength={200} placeholder={recorded} value={typed} onChange={setTyped} />
      </Field>
    </FormDialog>
  )
}

import type { DevCommand, RunId } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { FormDialog } from '../ui/FormDialog.tsx'
import { Checkbox, CodeInput, Field, TextInput } from '../ui/fields.tsx'

interface DevCommandDialogProps {
  run: RunId
  saved: DevCommand | null
  suggested: string | null
  sandboxed: boolean
  onSaved(): Promise<unknown>
  onClose(): void
}

const numberIn = (text: string) => (text.trim() === '' ? undefined : Number(text))

export function DevCommandDialog({
  run,
  saved,
  suggested,
  sandboxed,
  onSaved,
  onClose,
}: DevCommandDialogProps) {
  const [command, setCommand] = useState(saved?.command ?? suggested ?? '')
  const [network, setNetwork] = useState(saved?.network ?? false)
  const [restart, setRestart] = useState(saved?.restart ?? false)
  const [port, setPort] = useState(String(saved?.port ?? ''))
  const [wait, setWait] = useState(String(saved?.waitSeconds ?? 60))
  const ownNetwork = sandboxed && !network
  async function save() {
    const body = { command, network, restart, port: numberIn(port), waitSeconds: numberIn(wait) }
    await client.call('PUT /runs/:run/dev-command', { params: { run }, body })
    await onSaved()
  }
  return (
    <FormDialog
      title="Dev command"
      description="Saved for this project. A branch that serves no page itself runs it as one of its services."
      onClose={onClose}
      submitLabel="Save"
      ready={command.trim() !== ''}
      submit={save}
    >
      <Field
        label="Command"
        hint={
          ownNetwork
            ? 'Each branch has a network of its own, so all may take the same port.'
            : 'It must listen on the port in $PORT. Vite needs telling: npm run dev -- --port $PORT'
        }
      >
        <CodeInput
          placeholder={ownNetwork ? 'npm run dev' : 'npm run dev -- --port $PORT'}
          value={command}
          onChange={setCommand}
        />
      </Field>
      <div className="flex gap-3 *:flex-1">
        <Field label="Seconds to wait for it">
          <TextInput type="number" min={1} max={3600} value={wait} onChange={setWait} />
        </Field>
        {ownNetwork && (
          <Field label="Port to show">
            <TextInput
              type="number"
              min={1}
              max={65_535}
              placeholder="Find it"
              value={port}
              onChange={setPort}
            />
          </Field>
        )}
      </div>
      <Checkbox checked={restart} onChange={setRestart}>
        Restart it when files change, since it does not watch them
      </Checkbox>
      {sandboxed && (
        <Checkbox checked={network} onChange={setNetwork}>
          Let it use this machine’s network
        </Checkbox>
      )}
    </FormDialog>
  )
}

import { useId, useState } from 'react'
import { countOf } from '../composer/CheckOptions.tsx'
import { useAction } from '../data/action.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field, TextInput } from '../ui/fields.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { type CheckRequest, startCheck } from './check-request.ts'

export function CheckDialog({ request, onClose }: { request: CheckRequest; onClose(): void }) {
  const form = useId()
  const [command, setCommand] = useState(request.command)
  const [repeat, setRepeat] = useState(String(request.repeat))
  const start = useAction(() => startCheck({ ...request, command, repeat: countOf(repeat) }).then(onClose), {
    inline: true,
  })
  const ready = command.trim() !== ''
  const submit = () => ready && !start.pending && start.run()
  const bisecting = 'bisect' in request
  return (
    <Dialog
      title={bisecting ? 'Find the step that broke it' : 'Run a check'}
      description={
        bisecting
          ? `Checks a few steps of ${request.bisect.label}, halving the rest each time. No model is asked.`
          : 'What the command writes is thrown away, and no verdict changes.'
      }
      onClose={onClose}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={form} variant="primary" disabled={!ready} busy={start.pending}>
            {bisecting ? 'Find it' : 'Run check'}
          </Button>
        </>
      }
    >
      <form
        id={form}
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault()
          submit()
        }}
      >
        <Field label="Check command" hint="It passes when it exits with 0.">
          <TextInput
            className="font-mono text-sm"
            placeholder="npm test"
            spellCheck={false}
            value={command}
            onChange={(event) => setCommand(event.target.value)}
          />
        </Field>
        <Field label="Times to run it" hint="Repeat a flaky test. One failure is enough to fail a step.">
          <TextInput
            type="number"
            min={1}
            max={1000}
            value={repeat}
            onChange={(event) => setRepeat(event.target.value)}
          />
        </Field>
        <ErrorNote error={start.error} />
      </form>
    </Dialog>
  )
}

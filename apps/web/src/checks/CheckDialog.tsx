import { useState } from 'react'
import { FormDialog } from '../ui/FormDialog.tsx'
import { CheckFields, countOf } from './CheckFields.tsx'
import { type CheckRequest, startCheck } from './check-request.ts'

export function CheckDialog({ request, onClose }: { request: CheckRequest; onClose(): void }) {
  const [typed, setTyped] = useState({ check: request.command, repeat: String(request.repeat) })
  const bisecting = 'bisect' in request
  return (
    <FormDialog
      title={bisecting ? 'Find the step that broke it' : 'Run a check'}
      description={
        bisecting
          ? `Checks a few steps of ${request.bisect.label}, halving the rest each time. No model is asked.`
          : 'What the command writes is thrown away, and no verdict changes.'
      }
      onClose={onClose}
      submitLabel={bisecting ? 'Find it' : 'Run check'}
      ready={typed.check.trim() !== ''}
      submit={() => startCheck({ ...request, command: typed.check, repeat: countOf(typed.repeat) })}
    >
      <CheckFields value={typed} onChange={setTyped} hint="It passes when it exits with 0." />
    </FormDialog>
  )
}

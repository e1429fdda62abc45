import { type Branch, headline, type StepId } from '@anabranch/core'
import { useState } from 'react'
import { historyOf, stepTitle } from '../data/run-graph.ts'
import { currentGraph } from '../state/open-run.ts'
import { FormDialog } from '../ui/FormDialog.tsx'
import { Field, Select } from '../ui/fields.tsx'
import { CheckFields, countOf } from './CheckFields.tsx'
import { type CheckRequest, startCheck } from './check-request.ts'

function StartField({
  branch,
  value,
  onChange,
}: {
  branch: Branch
  value?: StepId
  onChange(step?: StepId): void
}) {
  const graph = currentGraph()
  const history = graph ? historyOf(graph, branch.head) : []
  const starts = history.filter(
    (step, at) => at > 0 && (step.kind === 'prompt' || step.tree !== history[at - 1]?.tree),
  )
  return (
    <Field
      label="Start from"
      hint="Earlier steps are left alone. Pick one at which it passed, to save checks."
    >
      <Select value={value ?? ''} onChange={(id) => onChange((id as StepId) || undefined)}>
        <option value="">The first step</option>
        {starts.map((step) => (
          <option key={step.id} value={step.id}>
            {`Step ${step.depth}: ${headline(stepTitle(step), 50)}`}
          </option>
        ))}
      </Select>
    </Field>
  )
}

export function CheckDialog({ request, onClose }: { request: CheckRequest; onClose(): void }) {
  const [typed, setTyped] = useState({ check: request.command, repeat: String(request.repeat) })
  const [from, setFrom] = useState<StepId>()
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
      submit={() =>
        startCheck({
          ...request,
          ...(bisecting && { from }),
          command: typed.check,
          repeat: countOf(typed.repeat),
        })
      }
    >
      <CheckFields value={typed} onChange={setTyped} hint="It passes when it exits with 0." />
      {bisecting && <StartField branch={request.bisect} value={from} onChange={setFrom} />}
    </FormDialog>
  )
}

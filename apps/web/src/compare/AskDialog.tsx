import { isActive, type ModelSelection } from '@anabranch/core'
import { type ReactNode, useState } from 'react'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { ModelPicker } from '../models/ModelPicker.tsx'
import { openCompare } from '../state/view.ts'
import { FormDialog } from '../ui/FormDialog.tsx'
import { Field, TextArea } from '../ui/fields.tsx'
import { Note } from '../ui/states.tsx'
import type { Column } from './comparison.ts'

interface AskProps {
  columns: readonly Column[]
  onClose(): void
}

interface AskDialogProps extends AskProps {
  title: string
  description: string
  placeholder: string
  submitLabel: string
  /** For the left of the footer. */
  aside?: ReactNode
  ask(guidance: string | undefined): Promise<unknown>
}

/** Starts a fork that is shown all of the compared branches. */
function AskDialog({ columns, placeholder, ask, ...dialog }: AskDialogProps) {
  const [guidance, setGuidance, clearGuidance] = useDraft(`comparison.${dialog.submitLabel}`, '')
  return (
    <FormDialog {...dialog} submit={() => ask(guidance.trim() || undefined).then(clearGuidance)}>
      <Field label="What matters most (optional)">
        <TextArea
          className="max-h-48 min-h-16"
          placeholder={placeholder}
          value={guidance}
          onChange={setGuidance}
        />
      </Field>
      {columns.some(({ branch }) => isActive(branch)) && (
        <Note tone="attention">Some branches are still at work. The model sees them as they are now.</Note>
      )}
    </FormDialog>
  )
}

const branchIds = (columns: readonly Column[]) => columns.map(({ branch }) => branch.id)

export function JudgeDialog({ onAsked, ...props }: AskProps & { onAsked(): void }) {
  const [model, setModel] = useState<ModelSelection>({})
  const inherited = props.columns.find(({ branch }) => branch.agent === 'builtin')?.branch.model
  return (
    <AskDialog
      {...props}
      title="Ask a judge"
      description="A new fork, made where these branches part, reads their results and diffs and ranks them. It costs what any fork does, and its ranking is a model’s opinion."
      placeholder="The smallest change that is correct"
      submitLabel="Ask"
      aside={inherited && <ModelPicker value={model} inherited={inherited} onChange={setModel} />}
      ask={(criteria) =>
        client
          .call('POST /judgements', {
            body: {
              branches: branchIds(props.columns),
              criteria,
              ...model,
              ...(model.model && { agent: 'builtin' }),
            },
          })
          .then(onAsked)
      }
    />
  )
}

export function CombineDialog(props: AskProps) {
  async function combine(instruction: string | undefined) {
    const sources = branchIds(props.columns)
    const combined = await client.call('POST /combinations', { body: { sources, instruction } })
    openCompare([combined.id, ...sources])
  }
  return (
    <AskDialog
      {...props}
      title="Combine into one version"
      description="For drafts that cannot be merged line by line. A new fork reads them all and writes one version, which joins this comparison."
      placeholder="The opening of the first, the tone of the second"
      submitLabel="Combine"
      ask={combine}
    />
  )
}

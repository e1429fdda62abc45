import type { Run } from '@anabranch/core'
import { useState } from 'react'
import { changeRunOptions } from '../models/budget.ts'
import { closeOverlay } from '../state/overlay.ts'
import { FormDialog } from '../ui/FormDialog.tsx'
import { showToast } from '../ui/toasts.ts'
import { OptionFields, toOptions, toValues } from './OptionFields.tsx'

export function RunOptionsDialog({ run }: { run: Run }) {
  const [values, setValues] = useState(toValues(run.options))
  async function save() {
    await changeRunOptions(run, toOptions(values))
    showToast('The options are saved.')
  }
  return (
    <FormDialog
      title="Run options"
      description="They hold from each branch's next step, unless it has options of its own."
      submitLabel="Save"
      submit={save}
      onClose={closeOverlay}
    >
      <OptionFields project={run.project} values={values} onChange={setValues} />
    </FormDialog>
  )
}

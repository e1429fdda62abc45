import type { Run } from '@anabranch/core'
import { useId, useRef, useState } from 'react'
import { closeOverlay } from '../app/overlay.ts'
import { useAction } from '../data/action.ts'
import { client } from '../data/client.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { OptionFields, toOptions, toValues } from './OptionFields.tsx'

export function RunOptionsDialog({ run }: { run: Run }) {
  const id = useId()
  const form = useRef<HTMLFormElement>(null)
  const [values, setValues] = useState(toValues(run.options))
  const save = useAction(
    async () => {
      await client.call('PATCH /runs/:run', { params: { run: run.id }, body: { options: toOptions(values) } })
      closeOverlay()
      showToast('The options are saved.')
    },
    { inline: true },
  )
  return (
    <Dialog
      title="Run options"
      description="They hold from each branch's next step, unless it has options of its own."
      onClose={closeOverlay}
      onSubmit={() => form.current?.requestSubmit()}
      footer={
        <Button type="submit" form={id} variant="primary" busy={save.pending}>
          Save
        </Button>
      }
    >
      <form
        id={id}
        ref={form}
        onSubmit={(event) => {
          event.preventDefault()
          save.run()
        }}
      >
        <OptionFields values={values} onChange={setValues} />
        <ErrorNote error={save.error} className="mt-3" />
      </form>
    </Dialog>
  )
}

import { type ReactNode, useId, useRef } from 'react'
import { useFormAction } from './action.ts'
import { Button } from './Button.tsx'
import { Dialog } from './Dialog.tsx'
import { Form } from './Form.tsx'
import { ErrorNote } from './states.tsx'

interface FormDialogProps {
  title: string
  description?: string
  size?: 'medium'
  submitLabel: string
  /** For the left of the footer. */
  aside?: ReactNode
  /** False while a field that is needed is empty. */
  ready?: boolean
  /** The dialog closes once this is done, or shows why it failed. */
  submit(): Promise<unknown>
  onClose(): void
  children: ReactNode
}

/** A few fields and one thing to do with them, by the button, Enter or Mod+Enter. */
export function FormDialog({
  submitLabel,
  aside,
  ready = true,
  submit,
  children,
  ...dialog
}: FormDialogProps) {
  const id = useId()
  const button = useRef<HTMLButtonElement>(null)
  const action = useFormAction(() => submit().then(dialog.onClose))
  const footer = (
    <>
      <span className="mr-auto min-w-0">{aside}</span>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button
        ref={button}
        type="submit"
        form={id}
        variant="primary"
        keys="Mod+Enter"
        disabled={!ready}
        busy={action.pending}
      >
        {submitLabel}
      </Button>
    </>
  )
  return (
    <Dialog {...dialog} footer={footer} onSubmit={() => button.current?.click()}>
      <Form id={id} onSubmit={() => action.run()}>
        {children}
        <ErrorNote error={action.error} />
      </Form>
    </Dialog>
  )
}

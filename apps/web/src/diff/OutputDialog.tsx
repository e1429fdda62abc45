import type { Hash } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useState } from 'react'
import { downloadObject, objectTextQuery } from '../data/downloads.ts'
import { Button } from '../ui/Button.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Scroller } from '../ui/Scroller.tsx'
import { Pending } from '../ui/states.tsx'
import { PlainText } from './PlainText.tsx'

interface OutputProps {
  hash: Hash
  /** The command that printed it. */
  title: string
}

function OutputDialog({ hash, title, onClose }: OutputProps & { onClose(): void }) {
  const { data: text, error, refetch } = useQuery(objectTextQuery(hash))
  const footer = (
    <>
      <CopyButton text={text ?? ''} label="Copy the output" />
      <Button icon={Download} onClick={() => downloadObject(hash, 'output.txt')}>
        Download
      </Button>
    </>
  )
  return (
    <Dialog
      title="Whole output"
      description={<code>{title}</code>}
      size="large"
      onClose={onClose}
      footer={footer}
    >
      {text === undefined ? (
        <Pending error={error} onRetry={refetch} />
      ) : (
        <Scroller label="Output" className="max-h-[64vh] rounded-md border bg-canvas px-2.5 py-2">
          {text === '' ? <p className="text-muted">It printed nothing.</p> : <PlainText text={text} />}
        </Scroller>
      )}
    </Dialog>
  )
}

/** Opens all that a command printed, of which the model may have seen only the end. */
export function WholeOutput(props: OutputProps) {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button variant="link" className="self-start text-sm" onClick={() => setOpen(true)}>
        Whole output
      </Button>
      {open && <OutputDialog {...props} onClose={() => setOpen(false)} />}
    </>
  )
}

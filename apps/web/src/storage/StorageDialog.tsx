import { counted, formatBytes, type Verification } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { closeOverlay } from '../state/overlay.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { ErrorNote, Loading } from '../ui/states.tsx'
import { RunSizes } from './RunSizes.tsx'

function describeVerification({ ok, objects, steps, damage }: Verification): string {
  if (ok) return `${counted(objects, 'object')} and ${counted(steps, 'step')} match their checksums.`
  const affected = new Set(damage.flatMap((fault) => fault.steps.map(({ id }) => id)))
  return `Found ${counted(damage.length, 'fault')}, affecting ${counted(affected.size, 'step')}. “anabranch verify” names them.`
}

export function StorageDialog() {
  const { data: use, error, refetch } = useApi('fresh', 'GET /storage', {})
  const runs = useApi('fresh', 'GET /storage/runs', {})
  const [message, setMessage] = useState('')
  const verify = useFormAction(async () =>
    setMessage(describeVerification(await client.call('POST /storage/verify', { body: {} }))),
  )
  async function onFreed(bytes: number) {
    await Promise.all([refetch(), runs.refetch()])
    setMessage(`Freed ${formatBytes(bytes)} in the data folder.`)
  }
  const collect = useFormAction(async () => onFreed((await client.call('POST /storage/collect')).freedBytes))

  return (
    <Dialog
      title="Disk use"
      description="A deleted run or branch keeps its space until you free it. Running branches are not disturbed."
      onClose={closeOverlay}
      footer={
        <>
          <Button busy={verify.pending} onClick={() => verify.run()}>
            Verify checksums
          </Button>
          <Button variant="primary" busy={collect.pending} onClick={() => collect.run()}>
            Free space
          </Button>
        </>
      }
    >
      {use && (
        <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1.5 [&_dd]:text-right [&_dt]:text-muted">
          <dt>Steps and files</dt>
          <dd>{formatBytes(use.storeBytes)}</dd>
          <dt>Ignored files and checkouts</dt>
          <dd>{formatBytes(use.filesBytes)}</dd>
          <dt>Data folder</dt>
          <dd className="font-mono wrap-anywhere">{use.home}</dd>
        </dl>
      )}
      {use && runs.data && runs.data.length > 0 && (
        <RunSizes runs={runs.data} total={use.filesBytes} onFreed={onFreed} />
      )}
      {!use && !error && <Loading />}
      <ErrorNote className="mt-3" error={collect.error ?? verify.error ?? error ?? runs.error} />
      <p role="status" className="not-empty:mt-3">
        {message}
      </p>
    </Dialog>
  )
}

import { type BranchId, counted, type Exec, type StepId } from '@anabranch/core'
import { Play, Square } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { useRun } from '../state/open-run.ts'
import { closeOverlay } from '../state/overlay.ts'
import { useFormAction } from '../ui/action.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Form } from '../ui/Form.tsx'
import { Checkbox, CodeInput } from '../ui/fields.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { ExecPane } from './ExecPane.tsx'
import { dismissExec, useExec } from './use-exec.ts'

function Outputs({ started, onKept }: { started: Exec; onKept(index: number, step: StepId): void }) {
  const { exec, error } = useExec(started)
  const stop = () => client.call('POST /execs/:exec/stop', { params: { exec: exec.id } })
  return (
    <>
      <ErrorNote error={error} />
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(17rem,100%),1fr))] gap-3">
        {exec.targets.map((target, index) => (
          <ExecPane
            key={`${target.branch} ${target.step}`}
            exec={exec}
            target={target}
            index={index}
            onKept={({ id }) => onKept(index, id)}
          />
        ))}
      </div>
      {!exec.ended && !error && (
        <ActionButton icon={Square} className="self-end" action={stop}>
          Stop
        </ActionButton>
      )}
    </>
  )
}

export function ExecDialog({ steps: first }: { steps: readonly (StepId | BranchId)[] }) {
  // The next command goes on from what the last one kept.
  const [steps, setSteps] = useState(first)
  const run = useRun()
  const [command, setCommand] = useDraft(`exec.${run?.id}`, '')
  const [network, setNetwork] = useState(false)
  const [started, setStarted] = useState<Exec | null>(null)
  const mounted = useRef(false)
  useEffect(() => {
    mounted.current = true
    return () => {
      mounted.current = false
    }
  }, [])
  useEffect(() => (started ? () => dismissExec(started) : undefined), [started])
  const start = useFormAction(async () => {
    const exec = await client.call('POST /execs', {
      body: { steps: [...steps], command, network: network || undefined },
    })
    if (mounted.current) setStarted(exec)
    else dismissExec(exec)
  })
  const ready = command.trim() !== ''
  return (
    <Dialog
      title={
        steps.length === 1
          ? 'Run my command'
          : `Run my command on ${counted(steps.length, 'branch', 'branches')}`
      }
      description="No model is asked. Closing this ends the command, and throws away what you have not kept."
      size={steps.length === 1 ? 'medium' : 'large'}
      onClose={closeOverlay}
    >
      <div className="flex flex-col gap-3">
        <Form className="flex items-center gap-3" onSubmit={() => ready && start.run()}>
          <CodeInput aria-label="Command" placeholder="npm test" value={command} onChange={setCommand} />
          {!run?.options.network && (
            <Checkbox className="shrink-0" checked={network} onChange={setNetwork}>
              Allow the network
            </Checkbox>
          )}
          <Button type="submit" variant="primary" icon={Play} disabled={!ready} busy={start.pending}>
            Run
          </Button>
        </Form>
        <ErrorNote error={start.error} />
        {started && (
          <Outputs
            key={started.id}
            started={started}
            onKept={(index, step) => setSteps((all) => all.with(index, step))}
          />
        )}
      </div>
    </Dialog>
  )
}

import { type Application, type Branch, counted } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { closeOverlay } from '../state/overlay.ts'
import { Checkbox } from '../ui/fields.tsx'
import { Note } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { useChoice } from './choice.tsx'
import { DryRunResult, Paths } from './DryRunResult.tsx'
import { Pane } from './Pane.tsx'
import { Reconcile } from './Reconcile.tsx'
import { type DryRun, useDryRun } from './use-dry-run.ts'

export function ApplyPane({ branch }: { branch: Branch }) {
  const [again, setAgain] = useState(false)
  const step = branch.head
  const dryRun: DryRun<Application> = useDryRun(
    ['apply', step, again],
    (request) =>
      client.call('POST /steps/:step/apply', {
        params: { step },
        body: { ...request, again, only: request.dryRun ? undefined : choice.only },
      }),
    ({ counts }) => {
      closeOverlay()
      showToast(`Changed ${counted(counts.files, 'file')} in your folder.`)
    },
  )
  const { preview } = dryRun
  const choice = useChoice(preview)
  return (
    <Pane
      counts={choice.only ? undefined : preview?.counts}
      action={{
        ...dryRun.action,
        disabled: dryRun.action.disabled || choice.only?.length === 0,
        label: choice.only ? 'Apply what is ticked' : 'Apply',
      }}
    >
      <p className="text-muted wrap-anywhere">
        Merges the branch's changes into {preview ? <code>{preview.folder}</code> : 'your folder'}. Your own
        edits are kept, and it can be undone.
      </p>
      {preview && (again || preview.takenBack.length > 0) && (
        <Note tone="attention">
          {!again && (
            <p className="mb-1">
              You took back earlier changes to <Paths paths={preview.takenBack} />, so they stay out.
            </p>
          )}
          <Checkbox checked={again} onChange={setAgain}>
            Also bring what I took back
          </Checkbox>
        </Note>
      )}
      <DryRunResult
        dryRun={dryRun}
        choice={choice}
        place="your folder"
        upToDate="There is nothing new to bring to your folder."
        extraAction={<Reconcile branch={branch} />}
      />
    </Pane>
  )
}

import { type Branch, describeKept } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { closeOverlay } from '../state/overlay.ts'
import { CodeInput, Field } from '../ui/fields.tsx'
import { Note } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { DryRunResult } from './DryRunResult.tsx'
import { Commits } from './GitParts.tsx'
import { Pane } from './Pane.tsx'
import { Reconcile } from './Reconcile.tsx'
import { useDryRun } from './use-dry-run.ts'

export function UpdatePane({ branch }: { branch: Branch }) {
  const [typed, setTyped] = useState('')
  const [from, setFrom] = useState<string>()
  const place = from ?? 'your folder'
  const dryRun = useDryRun(
    ['update', branch.id, from],
    (request) =>
      client.call('POST /branches/:branch/update', {
        params: { branch: branch.id },
        body: { ...request, from },
      }),
    () => {
      closeOverlay()
      showToast(`The branch has ${place}'s changes, and its agent has been told.`)
    },
  )
  const { preview } = dryRun
  const kept = preview && describeKept(preview.kept)
  const wanted = typed.trim() || undefined
  const disabled = dryRun.action.disabled || wanted !== from
  return (
    <Pane counts={preview?.counts} action={{ ...dryRun.action, disabled, label: 'Update' }}>
      <p className="text-muted">
        Merges {place}'s changes into the branch, replays its commits on top, refreshes its ignored files
        (such as dependencies and <code>.env</code>) and tells the agent. Your folder does not change.
      </p>
      <Field label="From a git ref" hint="Leave it empty for your folder. Enter shows what it brings.">
        <CodeInput
          placeholder="origin/main"
          value={typed}
          onChange={setTyped}
          onBlur={() => setFrom(wanted)}
          onKeyDown={({ key }) => key === 'Enter' && setFrom(wanted)}
        />
      </Field>
      {!!preview?.from?.subjects.length && (
        <Commits
          label="Commits to bring"
          commits={preview.from.subjects.slice(-20).map((subject) => ({ subject }))}
        />
      )}
      {kept && <Note>The branch keeps {kept}.</Note>}
      <DryRunResult
        dryRun={dryRun}
        place={place}
        upToDate={`The branch already has all that is in ${place}.`}
        extraAction={<Reconcile branch={branch} from={from} />}
      />
    </Pane>
  )
}

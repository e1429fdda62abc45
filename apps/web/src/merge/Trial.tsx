import { describeCause, describeFailure, type Merge, type MergeChoices } from '@anabranch/core'
import { CircleCheck, Clock, RotateCcw, Wrench } from 'lucide-react'
import { useEffect } from 'react'
import { client } from '../data/client.ts'
import { PlainText } from '../diff/PlainText.tsx'
import { closeMergeReview } from '../state/merge-review.ts'
import { selectBranch, setMarked } from '../state/view.ts'
import { useFormAction } from '../ui/action.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { Sentence } from '../ui/Sentence.tsx'
import { ErrorNote, Note } from '../ui/states.tsx'
import { sendEdits } from './edits.ts'
import { Fact, Working } from './MergeSummary.tsx'

export const hasFailed = ({ trial }: Merge) => trial?.state === 'failed' || trial?.state === 'narrowing'

function Progress({ merge: { trial, tree, checkCommand, setupCommand } }: { merge: Merge }) {
  const command = checkCommand ?? setupCommand
  if (tree === null) {
    return (
      <Fact icon={Clock}>
        <Sentence text={`\`${command}\` runs once no conflict is left.`} />
      </Fact>
    )
  }
  if (trial?.state === 'passed') {
    return (
      <Fact icon={CircleCheck} className="text-done">
        <Sentence text={`\`${command}\` passes on the merged files.`} />
      </Fact>
    )
  }
  return (
    <Working text={`Running \`${trial?.state === 'setup' ? setupCommand : command}\` on the merged files`} />
  )
}

function Failure({ merge, onAgain }: { merge: Merge; onAgain(): void }) {
  const cause = describeCause(merge)
  const isNarrowing = merge.trial?.state === 'narrowing'
  async function mend() {
    await sendEdits(merge)
    const { id } = await client.call('POST /merges/:merge/mend', { params: { merge: merge.id }, body: {} })
    closeMergeReview()
    setMarked([])
    selectBranch(id, { reveal: true })
  }
  return (
    <Note tone="failed">
      <p className="font-semibold">
        <Sentence text={describeFailure(merge)} />
      </p>
      {isNarrowing ? <Working text="Looking for the cause" /> : cause && <p>{cause}</p>}
      {merge.trial?.output && (
        <section
          aria-label="Output"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          tabIndex={0}
          className="mt-2 flex max-h-44 flex-col-reverse overflow-auto rounded-md border bg-surface px-2 py-1.5"
        >
          <PlainText text={merge.trial.output} />
        </section>
      )}
      <div className="mt-2 flex flex-wrap gap-2">
        <ActionButton icon={Wrench} title="A new branch gets the merged files and this output" action={mend}>
          Mend it in a fork
        </ActionButton>
        <Button icon={RotateCcw} onClick={onAgain}>
          Run again
        </Button>
      </div>
    </Note>
  )
}

/** Runs the setup command and the check on the merged files while the user reads. */
export function Trial({ merge, onChange }: { merge: Merge; onChange(choices: MergeChoices): void }) {
  const { id, tree, trial, checkCommand, setupCommand } = merge
  const start = useFormAction((again: boolean) =>
    client.call('POST /merges/:merge/trial', { params: { merge: id }, body: { again } }),
  )
  const hasCommand = Boolean(checkCommand ?? setupCommand)
  const untried = hasCommand && !trial && tree && `${id} ${tree}`
  // biome-ignore lint/correctness/useExhaustiveDependencies: it starts once for each set of files
  useEffect(() => void (untried && start.run(false)), [untried])
  if (!hasCommand) return null
  return (
    <section aria-label="Check" className="flex flex-col gap-2">
      {start.error ? (
        <ErrorNote error={start.error} onRetry={() => start.run(true)} />
      ) : hasFailed(merge) ? (
        <Failure merge={merge} onAgain={() => start.run(true)} />
      ) : (
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 rounded-md border bg-canvas px-2.5 py-2">
          <div role="status" className="min-w-0">
            <Progress merge={merge} />
          </div>
          {checkCommand !== null && (
            <Checkbox
              checked={merge.requireCheck ?? false}
              onChange={(requireCheck) => onChange({ requireCheck })}
            >
              Land only if it passes
            </Checkbox>
          )}
        </div>
      )}
    </section>
  )
}

import { type BranchId, isActive, type Merge, type MergeChoices } from '@anabranch/core'
import { GitMerge } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { client } from '../data/client.ts'
import { refresh } from '../data/queries.ts'
import { closeMergeReview, type MergeRequest } from '../state/merge-review.ts'
import { useBranch, useRun } from '../state/open-run.ts'
import { selectBranch, setMarked } from '../state/view.ts'
import { attempt, useAction, useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { ErrorNote, Note } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { ConflictList } from './ConflictList.tsx'
import { discardMerge, hasDecisions, holdMerge } from './data.ts'
import { changeMerge, dropEdits, hasUnsentEdits, sendEdits, useEdit } from './edits.ts'
import { KnowledgeEditor } from './KnowledgeEditor.tsx'
import { MergedFiles } from './MergedFiles.tsx'
import { Sides } from './Sides.tsx'
import { SyntaxPlaces } from './SyntaxPlaces.tsx'
import { hasFailed, Trial } from './Trial.tsx'
import { Warnings } from './Warnings.tsx'

interface ReviewProps {
  merge: Merge
  error: Error | null
  /** The server holds it. */
  stored: boolean
  /** It was pending before this review, so closing the review keeps it. */
  resumed: boolean
  onResolve(path: string): void
  onReplace(merge: Merge): void
}

function useLanding(merge: Merge) {
  const hasFolder = useRun()?.project != null
  // Closing the review gives up waiting for a running target.
  const waiting = useRef<AbortController>(null)
  useEffect(() => () => waiting.current?.abort(), [])
  return useFormAction(async () => {
    const params = { merge: merge.id }
    waiting.current = new AbortController()
    await sendEdits(merge)
    const body = { expect: merge.outcome, requireCheck: hasFailed(merge) ? false : undefined }
    const { state, branch, files } = await client
      .call('POST /merges/:merge/land', { params, body, signal: waiting.current.signal })
      .finally(() => void refresh('merges'))
    // A required check has failed, and the review shows why.
    if (state === 'pending') return
    closeMergeReview()
    setMarked([])
    selectBranch(branch ?? merge.target, { reveal: true })
    if (hasFolder && files.length > 0)
      showToast('Merged. Your folder has not changed yet.', {
        hint: '“Use this” on the branch brings the files there.',
      })
  })
}

const actionLabel = (merge: Merge) =>
  merge.conflicts.length > 0 ? 'Resolve conflicts' : hasFailed(merge) ? 'Merge anyway' : 'Merge'

function waitingLabel(merge: Merge, targetIsAtWork: boolean) {
  if (merge.requireCheck && merge.trial?.state !== 'passed' && !hasFailed(merge))
    return 'Waiting for the check'
  return targetIsAtWork ? 'Waiting for its turn' : actionLabel(merge)
}

export function ReviewDialog({ merge, error, stored, resumed, onResolve, onReplace }: ReviewProps) {
  const target = useBranch(merge.target)
  const [text] = useEdit<string>(merge)
  const [isDiscarding, setDiscarding] = useState(false)
  const landing = useLanding(merge)
  const change = useFormAction((body: MergeChoices) => changeMerge(merge, body))

  const isPending = merge.state === 'pending'
  const [conflict] = merge.conflicts
  const wouldLoseWork = isPending && (hasDecisions(merge) || text !== null || hasUnsentEdits(merge))
  const hasWork = wouldLoseWork || (isPending && resumed)
  const discard = () => {
    dropEdits(merge)
    attempt(() => discardMerge(merge, stored))
  }
  const leave = (keep: boolean) => {
    if (!keep) discard()
    closeMergeReview()
  }
  const changeSides = useAction(async (into: BranchId, from: MergeRequest) => {
    await sendEdits(merge)
    onReplace(await holdMerge(into, from))
    if (!hasWork) discard()
  })
  const keeps = hasWork || conflict !== undefined
  const submit = () => {
    if (changeSides.pending || isDiscarding) return
    if (conflict) onResolve(conflict.path)
    else if (isPending && !landing.pending && !change.pending) landing.run()
  }

  const waits = target && isActive(target) && !merge.newBranch
  const question = (
    <>
      <p role="alert" className="mr-auto font-medium">
        Discard this merge, with all that you decided and typed in it?
      </p>
      <Button key="keep" autoFocus onClick={() => setDiscarding(false)}>
        Keep it
      </Button>
      <Button key="discard" variant="danger" onClick={() => leave(false)}>
        Discard
      </Button>
    </>
  )
  const footer = (
    <>
      {isPending && (
        <Checkbox
          className="mr-auto max-sm:w-full"
          checked={merge.newBranch}
          onChange={(newBranch) => change.run({ newBranch })}
        >
          As a new branch, leaving every side as it is
        </Checkbox>
      )}
      {keeps && (
        <Button variant="ghost" onClick={() => (wouldLoseWork ? setDiscarding(true) : leave(false))}>
          Discard
        </Button>
      )}
      <Button onClick={() => leave(keeps)}>{keeps ? 'Finish later' : 'Cancel'}</Button>
      <Button
        autoFocus
        variant="primary"
        icon={GitMerge}
        keys="Mod+Enter"
        busy={landing.pending}
        disabled={!isPending || change.pending}
        onClick={submit}
      >
        {landing.pending ? waitingLabel(merge, Boolean(waits)) : actionLabel(merge)}
      </Button>
    </>
  )
  const names =
    merge.sources.length > 3
      ? `${merge.sources.length} branches`
      : merge.sources.map(({ label }) => label).join(', ')
  return (
    <Dialog
      title={`Merge ${names} into ${merge.newBranch ? 'a new fork of ' : ''}${target?.label ?? 'a branch that is gone'}`}
      size="large"
      onClose={() => leave(keeps)}
      onSubmit={submit}
      footer={isDiscarding ? question : footer}
    >
      <div className="flex flex-col gap-4">
        <Sides merge={merge} onChange={(into, from) => changeSides.pending || changeSides.run(into, from)} />
        <ErrorNote error={landing.error ?? change.error ?? error} />
        {merge.state === 'up-to-date' && (
          <Note>{target?.label} already has all of this, so there is nothing to merge.</Note>
        )}
        {(merge.state === 'landed' || merge.state === 'undone') && !landing.pending && (
          <Note>This merge has already landed.</Note>
        )}
        {isPending && <Trial merge={merge} onChange={change.run} />}
        {isPending && (
          <div className="grid grid-cols-1 items-start gap-5 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
            <div className="flex flex-col gap-4">
              <ConflictList
                merge={merge}
                onResolve={onResolve}
                onChange={change.run}
                onLeave={() => leave(hasWork)}
              />
              <SyntaxPlaces merge={merge} onChange={change.run} onResolve={onResolve} />
              <Warnings merge={merge} />
              <MergedFiles merge={merge} />
            </div>
            <KnowledgeEditor key={merge.id} merge={merge} />
          </div>
        )}
      </div>
    </Dialog>
  )
}

import { type BranchId, isActive, type Merge, type MergeChoices } from '@anabranch/core'
import { GitMerge } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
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
import { clearDrafts, discardMerge, draftKey, hasDecisions, holdMerge, showMerge } from './data.ts'
import { KnowledgeEditor } from './KnowledgeEditor.tsx'
import { MergedFiles } from './MergedFiles.tsx'
import { Sides } from './Sides.tsx'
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

function useLanding(merge: Merge, text: string | null) {
  const hasFolder = useRun()?.project != null
  // Closing the review gives up waiting for a running target.
  const waiting = useRef<AbortController>(null)
  useEffect(() => () => waiting.current?.abort(), [])
  return useFormAction(async () => {
    const params = { merge: merge.id }
    waiting.current = new AbortController()
    if (text !== null) await client.call('PATCH /merges/:merge', { params, body: { text } })
    const body = { expect: merge.outcome }
    const { branch, files } = await client
      .call('POST /merges/:merge/land', { params, body, signal: waiting.current.signal })
      .finally(() => void refresh('merges'))
    clearDrafts(merge)
    closeMergeReview()
    setMarked([])
    selectBranch(branch ?? merge.target, { reveal: true })
    if (hasFolder && files.length > 0)
      showToast('Merged. Your folder has not changed yet.', {
        hint: '“Use this” on the branch brings the files there.',
      })
  })
}

export function ReviewDialog({ merge, error, stored, resumed, onResolve, onReplace }: ReviewProps) {
  const target = useBranch(merge.target)
  const [text, setText, clearText] = useDraft<string | null>(draftKey(merge), null)
  const landing = useLanding(merge, text)
  const change = useFormAction(async (body: MergeChoices) => {
    await showMerge(await client.call('PATCH /merges/:merge', { params: { merge: merge.id }, body }))
    if (body.knowledge) clearText()
  })

  const isPending = merge.state === 'pending'
  const [conflict] = merge.conflicts
  const hasWork = isPending && (resumed || hasDecisions(merge) || text !== null)
  const discard = () => {
    clearDrafts(merge)
    attempt(() => discardMerge(merge, stored))
  }
  const leave = (keep: boolean) => {
    if (!keep) discard()
    closeMergeReview()
  }
  const changeSides = useAction(async (into: BranchId, from: MergeRequest) => {
    onReplace(await holdMerge(into, from))
    if (!hasWork) discard()
  })
  const keeps = hasWork || conflict !== undefined
  const submit = () => {
    if (changeSides.pending) return
    if (conflict) onResolve(conflict.path)
    else if (isPending && !landing.pending && !change.pending) landing.run()
  }

  const waits = target && isActive(target) && !merge.newBranch
  const footer = (
    <>
      {isPending && (
        <Checkbox
          className="mr-auto"
          checked={merge.newBranch}
          onChange={(newBranch) => change.run({ newBranch })}
        >
          As a new branch, leaving every side as it is
        </Checkbox>
      )}
      {keeps && (
        <Button variant="ghost" onClick={() => leave(false)}>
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
        {conflict ? 'Resolve conflicts' : landing.pending && waits ? 'Waiting for its turn' : 'Merge'}
      </Button>
    </>
  )
  const names =
    merge.sources.length > 3
      ? `${merge.sources.length} branches`
      : merge.sources.map(({ label }) => label).join(', ')
  return (
    <Dialog
      title={`Merge ${names} into ${target?.label ?? 'a branch that is gone'}`}
      size="large"
      onClose={() => leave(keeps)}
      onSubmit={submit}
      footer={footer}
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
        {isPending && (
          <div className="grid items-start gap-5 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
            <div className="flex flex-col gap-4">
              <ConflictList
                merge={merge}
                onResolve={onResolve}
                onChange={change.run}
                onLeave={() => leave(hasWork)}
              />
              <Warnings merge={merge} />
              <MergedFiles merge={merge} />
            </div>
            <KnowledgeEditor
              merge={merge}
              text={text}
              busy={change.pending}
              onEdit={setText}
              onChange={change.run}
            />
          </div>
        )}
      </div>
    </Dialog>
  )
}

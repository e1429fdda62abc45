import { type Branch, type ConflictDetail, isActive, type Merge } from '@anabranch/core'
import { type ReactNode, useEffect, useRef } from 'react'
import { useActivity } from '../data/activity.ts'
import { useApi } from '../data/queries.ts'
import { FileDiff } from '../diff/FileDiff.tsx'
import { PlainText } from '../diff/PlainText.tsx'
import { closeMergeReview } from '../state/merge-review.ts'
import { useBranch } from '../state/open-run.ts'
import { selectBranch } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { ErrorNote, Note } from '../ui/states.tsx'
import { STATES, StateLabel, stateOf } from '../ui/status.tsx'

function ProposalCard({
  branch,
  actions,
  children,
}: {
  branch: Branch
  actions: ReactNode
  children?: ReactNode
}) {
  const activity = useActivity(branch.id)
  // An edit by hand leaves it a proposal.
  const state = branch.result?.verdict === 'done' ? 'done' : stateOf(branch)
  // The agent may have been asked from a hunk far down the file.
  const card = useRef<HTMLElement>(null)
  useEffect(() => void card.current?.scrollIntoView({ block: 'nearest' }), [])
  const show = () => {
    closeMergeReview()
    selectBranch(branch.id, { reveal: true })
  }
  const heading = isActive(branch)
    ? 'An agent is working on it'
    : `The agent: ${STATES[state].label.toLowerCase()}`
  return (
    <section
      ref={card}
      aria-label="Proposal"
      className="flex flex-col gap-2 rounded-md border bg-canvas p-2.5"
    >
      <div className="flex items-center gap-2">
        <p role="status" className="mr-auto flex min-w-0 font-semibold">
          <StateLabel state={state}>{state === 'done' ? 'An agent has a proposal' : heading}</StateLabel>
        </p>
        <Button variant="link" className="h-6 text-sm" onClick={show}>
          Show its branch
        </Button>
        {state === 'done' && actions}
      </div>
      {activity && <p className="truncate text-muted">{activity.title}</p>}
      {branch.result && <PlainText prose text={branch.result.summary} />}
      {state === 'done' && children}
    </section>
  )
}

/** In the review: how the agent is doing, for as long as one of its conflicts is open. */
export function ProposalStatus({ merge, onResolve }: { merge: Merge; onResolve(path: string): void }) {
  const branch = useBranch(merge.proposal?.branch)
  const open = merge.conflicts.find(({ path }) => merge.proposal?.paths.includes(path))
  if (!branch || !open) return null
  const review = (
    <Button size="small" onClick={() => onResolve(open.path)}>
      Review it
    </Button>
  )
  return <ProposalCard branch={branch} actions={review} />
}

interface FileProposalProps {
  branch: Branch
  conflict: ConflictDetail
  onAccept(): void
  onEdit(text: string): void
}

/** In the resolver: what the agent's version would change in the target. */
export function FileProposal({ branch, conflict: { path, proposed }, onAccept, onEdit }: FileProposalProps) {
  const query = { against: branch.forkedFrom ?? 'start', path }
  const input = proposed && !isActive(branch) ? { params: { step: branch.head }, query } : null
  const { data: changes, error } = useApi('fixed', 'GET /steps/:step/changes', input)
  if (!proposed) return null
  const { text, changed } = proposed
  const actions = (
    <>
      {text !== null && (
        <Button size="small" onClick={() => onEdit(text)}>
          Edit it
        </Button>
      )}
      <Button size="small" variant={changed ? 'primary' : 'plain'} onClick={onAccept}>
        Accept
      </Button>
    </>
  )
  return (
    <ProposalCard key={branch.id} branch={branch} actions={actions}>
      <ErrorNote error={error} />
      {!changed && (
        <Note tone="attention">
          The agent did not edit this file, so accepting it keeps one side and drops the other.
        </Note>
      )}
      {changes?.files.map((file) => (
        <FileDiff key={file.path} file={file} between={changes} />
      ))}
    </ProposalCard>
  )
}

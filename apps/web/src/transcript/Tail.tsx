import { type Activity, type BranchId, isActive, type Step, type StepId } from '@anabranch/core'
import { LoaderCircle } from 'lucide-react'
import { useEffect } from 'react'
import { useActivity } from '../data/activity.ts'
import { PlainText } from '../diff/PlainText.tsx'
import { Markdown } from '../markdown/Markdown.tsx'
import { currentGraph, useBranch } from '../state/open-run.ts'
import { ACTIVITIES } from '../ui/status.tsx'
import { Ending } from './Ending.tsx'

const LONGEST_MARKDOWN = 60_000
const OUTPUT_LINES = 14
const OUTPUT_CHARACTERS = 4000

/** For each branch, the words last shown, and the step that they followed. */
const streamed = new Map<BranchId, { after: StepId | undefined; text: string }>()

export function streamedText(reply: Step): string | undefined {
  const last = streamed.get(reply.branch)
  return last?.after === reply.parent ? last.text : undefined
}

function StreamedText({ kind, text }: Activity) {
  // Of a very long text only the end is kept, so its start moves with every word.
  if (kind === 'tool' || kind === 'checking' || text.length > LONGEST_MARKDOWN) {
    const end = text.slice(-OUTPUT_CHARACTERS).split('\n').slice(-OUTPUT_LINES).join('\n')
    return <PlainText text={end} className="rounded-md border bg-canvas px-2.5 py-1.5" />
  }
  return <Markdown text={text} streaming className={kind === 'writing' ? undefined : 'text-muted'} />
}

function Working({ branch }: { branch: BranchId }) {
  const activity = useActivity(branch)
  useEffect(() => {
    if (activity?.kind !== 'writing') return
    streamed.set(branch, { after: currentGraph()?.branches.get(branch)?.head, text: activity.text })
  }, [branch, activity])
  if (!activity) return null
  return (
    <>
      {activity.kind !== 'writing' && (
        <p className="flex items-center gap-2 text-accent">
          <LoaderCircle className="animate-spin" />
          <span className="shrink-0">{ACTIVITIES[activity.kind]}</span>
          {activity.title !== ACTIVITIES[activity.kind] && (
            <bdi className="truncate text-muted">{activity.title}</bdi>
          )}
        </p>
      )}
      {activity.text !== '' && <StreamedText {...activity} />}
    </>
  )
}

/** What follows a branch's head: its work so far and unread messages, or how it ended. */
export function Tail({ branch: id }: { branch: BranchId }) {
  const branch = useBranch(id)
  if (!branch) return null
  const working = isActive(branch)
  return (
    <div className="flex flex-col gap-1.5 px-4 py-1.5">
      {working ? <Working branch={id} /> : <Ending branch={branch} />}
      {branch.queued.length > 0 && (
        <div className="rounded-md border border-dashed px-2.5 py-2">
          <p className="text-sm text-muted">Not read yet</p>
          <PlainText text={branch.queued.join('\n\n')} prose />
        </div>
      )}
    </div>
  )
}

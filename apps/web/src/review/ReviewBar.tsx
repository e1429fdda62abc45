import { type Branch, counted, type StepId } from '@anabranch/core'
import { GitFork, MessageSquare, Trash2 } from 'lucide-react'
import { client } from '../data/client.ts'
import { lineName, reviewPrompt, useComments, written } from '../state/comments.ts'
import { useEarlierForkPoint } from '../state/composer-request.ts'
import { goToForks } from '../state/go-to-forks.ts'
import { isComparing, openCompare, selectBranch, useView } from '../state/view.ts'
import { ActionButton, Button, IconButton } from '../ui/Button.tsx'
import { Popover } from '../ui/Popover.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { showToast } from '../ui/toasts.ts'

interface ReviewBarProps {
  branch: Branch
  /** The step on screen, where a fork starts. By default, the head. */
  step?: StepId
  /** Tells the branch from others that have a bar. */
  name?: string
}

/** A branch's unsent comments, and the two places to send them. It shows only while there are some. */
export function ReviewBar({ branch, step = branch.head, name }: ReviewBarProps) {
  const [all, setComments, clear] = useComments(branch.id)
  const comments = written(all)
  const from = useEarlierForkPoint() ?? step
  if (comments.length === 0) return null
  const prompt = reviewPrompt(comments)
  const count = counted(comments.length, 'comment')

  async function send() {
    await client.call('POST /branches/:branch/send', { params: { branch: branch.id }, body: { prompt } })
    clear()
    if (!isComparing()) selectBranch(branch.id)
    showToast(`Sent ${count} to ${branch.label}.`)
  }
  async function fork() {
    const forks = await client.call('POST /steps/:step/forks', {
      params: { step: from === branch.head ? branch.id : from },
      body: {
        variants: [{ prompt, label: `review: ${comments[0]?.text.trim().split('\n')[0]?.slice(0, 32)}` }],
      },
    })
    clear()
    if (isComparing()) openCompare([...useView.getState().compare, ...forks.map(({ id }) => id)])
    else goToForks(forks)
  }

  return (
    <section
      aria-label={name ? `Review of ${name}` : 'Review'}
      className="flex shrink-0 flex-wrap items-center justify-end gap-1.5 border-t bg-surface px-4 py-2"
    >
      <Popover
        label="Comments"
        className="w-96 max-w-[90vw] px-3 py-1"
        trigger={
          <Button variant="link" icon={MessageSquare} className="mr-auto max-w-full">
            <bdi className="truncate">{name ? `${count} on ${name}` : count}</bdi>
          </Button>
        }
      >
        <ul className="divide-y">
          {comments.map((comment) => (
            <li key={comment.version + lineName(comment)} className="flex items-start gap-2 py-2">
              <div className="min-w-0 flex-1 wrap-anywhere">
                <code className="text-muted">{revealUnseen(lineName(comment))}</code>
                <p dir="auto" className="whitespace-pre-wrap">
                  {comment.text}
                </p>
              </div>
              <IconButton
                icon={Trash2}
                label={`Delete the comment on ${lineName(comment)}`}
                onClick={() => setComments(all.filter((each) => each !== comment))}
              />
            </li>
          ))}
        </ul>
      </Popover>
      <ActionButton size="small" icon={GitFork} action={fork}>
        Send to a fork
      </ActionButton>
      <ActionButton size="small" variant="primary" action={send}>
        Send to the branch
      </ActionButton>
    </section>
  )
}

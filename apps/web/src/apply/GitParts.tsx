import { counted, type GitBranch } from '@anabranch/core'
import { CircleCheck } from 'lucide-react'
import { closeOverlay } from '../state/overlay.ts'
import { CopyBox } from '../ui/CopyButton.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { Note, Notices } from '../ui/states.tsx'
import { Pane } from './Pane.tsx'

export function Commits({
  commits,
  label,
}: {
  commits: readonly { id?: string | null; subject: string }[]
  label: string
}) {
  return (
    <ol aria-label={label} className="divide-y rounded-md border">
      {commits.map(({ id, subject }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a commit that is yet to be made has no id
        <li key={index} dir="auto" className="px-2.5 py-1 wrap-anywhere">
          {id && <code className="mr-2 text-muted">{id.slice(0, 7)}</code>}
          {revealUnseen(subject)}
        </li>
      ))}
    </ol>
  )
}

/** Where a push goes, and what of the user's own goes with it. */
export function PushSummary({ sent, base }: { sent: NonNullable<GitBranch['sent']>; base?: string | null }) {
  const { remote, url, others } = sent
  return (
    <Note tone={others.length > 0 ? 'attention' : undefined}>
      <p className="wrap-anywhere">
        It goes to {remote}, <code>{url}</code>
        {base && `, for a pull request into ${base}`}.
        {others.length > 0 &&
          ` So ${others.length > 1 ? 'do' : 'does'} ${counted(others.length, 'earlier commit')} that ${remote} lacks:`}
      </p>
      {others.length > 0 && <Commits commits={others.slice(-20)} label="Earlier commits that go too" />}
    </Note>
  )
}

export function MadeBranch({ made }: { made: GitBranch }) {
  const { name, commit, commits, existing, push, sent, pullRequest, warnings, counts } = made
  return (
    <Pane counts={counts} action={{ label: 'Done', run: closeOverlay }} final>
      <p role="status" className="flex items-center gap-2">
        <CircleCheck className="text-done" />
        <span className="wrap-anywhere">
          {commit && (
            <>
              {existing ? 'Added to' : 'Made'} the branch <code>{name}</code> at{' '}
              <code>{commit.slice(0, 7)}</code>.{' '}
            </>
          )}
          {sent ? `Pushed it to ${sent.remote}.` : 'Push it with:'}
        </span>
      </p>
      {!sent && <CopyBox text={push} label="Copy the command" />}
      {pullRequest?.url && (
        <a
          href={pullRequest.url}
          target="_blank"
          rel="noreferrer"
          className="text-accent underline wrap-anywhere"
        >
          {pullRequest.url}
        </a>
      )}
      {commits.length > 1 && <Commits commits={commits} label="New commits" />}
      <Notices notices={warnings} />
    </Pane>
  )
}

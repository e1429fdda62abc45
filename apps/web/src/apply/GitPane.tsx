import { type Branch, counted, type GitBranch, type GitBranchRequest, type HeldBack } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { HeldBackFiles, pathsOf } from '../privacy/HeldBackFiles.tsx'
import { openUpdate } from '../state/overlay.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import { Checkbox, CodeInput, Field, TextArea, TextInput } from '../ui/fields.tsx'
import { useChoice } from './choice.tsx'
import { DryRunResult } from './DryRunResult.tsx'
import { Commits, MadeBranch, PushSummary } from './GitParts.tsx'
import { Pane } from './Pane.tsx'
import { type DryRun, useDryRun } from './use-dry-run.ts'

type Typed = Pick<GitBranchRequest, 'name' | 'message' | 'title' | 'body'>

export function GitPane({ branch }: { branch: Branch }) {
  const [typed, setTyped, clearTyped] = useDraft<Typed>(`commit.${branch.id}`, {})
  const [flags, setFlags] = useState({ commits: true, runHooks: false, push: false, pr: false })
  const [made, setMade] = useState<GitBranch>()
  const [known, setKnown] = useState<Pick<GitBranch, 'earlier' | 'continues'>>()
  const [included, setIncluded] = useState<readonly HeldBack[]>([])
  const step = branch.head
  const wanted = typed.name ?? known?.continues ?? undefined
  // Only a git branch that the run made changes what the preview shows.
  const onto = known?.earlier.find((name) => name === wanted)
  const shown = { ...flags, name: onto, includeIgnored: pathsOf(included) }
  const send = (body: GitBranchRequest) =>
    client.call('POST /steps/:step/git-branch', { params: { step }, body: { ...shown, ...body } })

  const dryRun: DryRun<GitBranch> = useDryRun(
    ['git', step, shown],
    async (request) => {
      if (request.dryRun) {
        const found = await send(request)
        setKnown({ earlier: found.earlier, continues: found.continues })
        return found
      }
      return send({ ...request, message: typed.message, ...texts, name: wanted, only, commits: hasOwn })
    },
    (outcome) => {
      clearTyped()
      setMade(outcome)
    },
  )
  const { preview } = dryRun
  const choice = useChoice(preview)
  const hasOwn = preview?.commits.some(({ own }) => own) ?? false
  const only = hasOwn ? undefined : choice.only
  const pullRequest = preview?.pullRequest
  const texts = pullRequest && {
    title: typed.title ?? ((!hasOwn && typed.message?.split('\n')[0]) || pullRequest.title),
    body: typed.body ?? pullRequest.body,
  }
  async function writeMessage() {
    const { message } = await send({
      dryRun: true,
      prefer: dryRun.prefer,
      writeMessage: true,
      commits: hasOwn,
      only,
    })
    setTyped({ ...typed, message })
  }
  if (made) return <MadeBranch made={made} />

  const flag = (name: keyof typeof flags) => ({
    checked: flags[name],
    onChange: (on: boolean) => setFlags({ ...flags, [name]: on }),
    className: 'self-start',
  })
  const base = preview?.existing ? preview.name : 'HEAD'
  const isOnlySent = preview?.state === 'up-to-date' && preview.sent !== null
  const label = flags.pr
    ? 'Open the pull request'
    : flags.push
      ? 'Push the branch'
      : preview?.existing
        ? 'Add to the branch'
        : 'Make the branch'
  const disabled = (dryRun.action.disabled && !isOnlySent) || only?.length === 0
  return (
    <Pane counts={choice.only ? undefined : preview?.counts} action={{ ...dryRun.action, disabled, label }}>
      <p className="text-muted">
        Commits only what the branch changed, on top of {base}. Your files, your index and the branch that you
        are on stay as they are.{preview?.signed && ' Commits are signed, as yours are.'}
      </p>
      {preview && (preview.state === 'preview' || preview.earlier.length > 0) && (
        <Field
          label="Branch name"
          hint={
            preview.existing && 'This run made it, so the new work is added. Another name starts from HEAD.'
          }
        >
          <CodeInput value={wanted ?? preview.name} onChange={(name) => setTyped({ ...typed, name })} />
        </Field>
      )}
      {(preview ? preview.ownCommits > 0 : dryRun.error) && (
        <Checkbox {...flag('commits')}>
          Keep the agent's {preview ? counted(preview.ownCommits, 'commit') : 'commits'}
        </Checkbox>
      )}
      {preview && hasOwn && (
        <Commits commits={preview.commits.filter(({ own }) => own)} label="The agent's commits" />
      )}
      {preview?.commits.some(({ own }) => !own) && (
        <>
          <Field label={hasOwn ? 'Commit message for what is uncommitted' : 'Commit message'}>
            <TextArea
              className="max-h-48"
              value={typed.message ?? preview.message}
              onChange={(message) => setTyped({ ...typed, message })}
            />
          </Field>
          <ActionButton className="self-start" action={writeMessage}>
            Have the model write it
          </ActionButton>
        </>
      )}
      {preview && preview.hooks.length > 0 && (
        <Checkbox {...flag('runHooks')}>
          Run my hooks on its files, outside any sandbox: {preview.hooks.join(', ')}
        </Checkbox>
      )}
      {preview && !preview.warnings.some(({ code }) => code === 'no-remote') && (
        <div className="flex flex-wrap gap-x-4 gap-y-1">
          <Checkbox {...flag('push')} checked={flags.push || flags.pr} disabled={flags.pr}>
            Push it
          </Checkbox>
          <Checkbox {...flag('pr')}>Open a pull request with gh</Checkbox>
        </div>
      )}
      {preview?.sent && <PushSummary sent={preview.sent} base={pullRequest?.base} />}
      {texts && (
        <>
          <Field label="Title of the pull request">
            <TextInput value={texts.title} onChange={(title) => setTyped({ ...typed, title })} />
          </Field>
          <Field label="Description">
            <TextArea
              className="max-h-64"
              value={texts.body}
              onChange={(body) => setTyped({ ...typed, body })}
            />
          </Field>
        </>
      )}
      <HeldBackFiles heldBack={preview?.heldBack ?? []} included={included} onChange={setIncluded} />
      <DryRunResult
        dryRun={dryRun}
        choice={hasOwn ? undefined : choice}
        place={base}
        upToDate={`${base} already has all ${preview?.heldBack.length ? 'the rest ' : ''}of this work.`}
      />
      {preview?.state === 'conflict' && (
        <p className="text-muted">
          {preview.existing
            ? `If others have committed to ${base}, update the branch from it first.`
            : 'If the branch builds on your uncommitted work, commit that first. If HEAD has moved, update the branch from the folder.'}{' '}
          <Button variant="link" onClick={() => openUpdate(branch.id)}>
            Update…
          </Button>
        </p>
      )}
    </Pane>
  )
}

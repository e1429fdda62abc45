import type { Branch, GitBranch, HeldBack } from '@anabranch/core'
import { CircleCheck } from 'lucide-react'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { HeldBackFiles, pathsOf } from '../privacy/HeldBackFiles.tsx'
import { closeOverlay } from '../state/overlay.ts'
import { CopyBox } from '../ui/CopyButton.tsx'
import { Field, TextArea, TextInput } from '../ui/fields.tsx'
import { Notices } from '../ui/states.tsx'
import { DryRunResult } from './DryRunResult.tsx'
import { Pane } from './Pane.tsx'
import { useDryRun } from './use-dry-run.ts'

export function GitPane({ branch }: { branch: Branch }) {
  const [typed, setTyped, clearTyped] = useDraft<{ name?: string; message?: string }>(
    `commit.${branch.id}`,
    {},
  )
  const [created, setCreated] = useState<GitBranch>()
  const [included, setIncluded] = useState<readonly HeldBack[]>([])
  const includeIgnored = pathsOf(included)
  const step = branch.head
  const dryRun = useDryRun(
    ['git', step, includeIgnored],
    (request) => {
      const body = { ...request, ...(!request.dryRun && typed), includeIgnored }
      return client.call('POST /steps/:step/git-branch', { params: { step }, body })
    },
    (outcome) => {
      clearTyped()
      setCreated(outcome)
    },
  )
  const { preview } = dryRun
  if (created) return <CreatedBranch created={created} />
  return (
    <Pane counts={preview?.counts} action={{ ...dryRun.action, label: 'Make the branch' }}>
      <p className="text-muted">
        Commits only what the branch changed, on top of HEAD. Your files, your index and the branch that you
        are on stay as they are.
      </p>
      {preview?.state === 'preview' && (
        <>
          <Field label="Branch name">
            <TextInput
              spellCheck={false}
              className="font-mono text-sm"
              value={typed.name ?? preview.name}
              onChange={(name) => setTyped({ ...typed, name })}
            />
          </Field>
          <Field label="Commit message">
            <TextArea
              className="max-h-48"
              value={typed.message ?? preview.message}
              onChange={(message) => setTyped({ ...typed, message })}
            />
          </Field>
        </>
      )}
      <HeldBackFiles heldBack={preview?.heldBack ?? []} included={included} onChange={setIncluded} />
      <DryRunResult
        dryRun={dryRun}
        place="HEAD"
        upToDate={`HEAD already has all ${preview?.heldBack.length ? 'the rest ' : ''}of this work.`}
      />
      {preview?.state === 'conflict' && (
        <p className="text-muted">
          If the branch builds on your uncommitted work, commit that first. If HEAD has moved, update the
          branch from the folder.
        </p>
      )}
    </Pane>
  )
}

function CreatedBranch({ created: { name, commit, push, warnings, counts } }: { created: GitBranch }) {
  return (
    <Pane counts={counts} action={{ label: 'Done', run: closeOverlay }} final>
      <p role="status" className="flex items-center gap-2">
        <CircleCheck className="text-done" />
        <span className="wrap-anywhere">
          Made the branch <code>{name}</code> at <code>{commit?.slice(0, 7)}</code>. Push it with:
        </span>
      </p>
      <CopyBox text={push} label="Copy the command" />
      <Notices notices={warnings} />
    </Pane>
  )
}

import { agentTitle, type Branch, isActive, type ModelSelection } from '@anabranch/core'
import { Square } from 'lucide-react'
import type { ReactNode } from 'react'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { ModelPicker } from '../models/ModelPicker.tsx'
import { stopBranch, wasCutShort } from '../state/branch-actions.ts'
import { focusComposer } from '../state/composer-request.ts'
import { usePanel } from '../state/inspector-panel.ts'
import { selectBranch } from '../state/view.ts'
import { useFormAction } from '../ui/action.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { Attachments, useAttachments } from './Attachments.tsx'
import { ComposerForm } from './ComposerForm.tsx'
import { PromptArea } from './PromptArea.tsx'

const EMPTY: { prompt: string; wish: ModelSelection } = { prompt: '', wish: {} }

/** What a message does to a branch in this state. */
export function sendLabels(branch: Branch) {
  if (isActive(branch)) return { verb: 'Steer', placeholder: 'It reads this before its next model call' }
  if (branch.approval) return { verb: 'Continue', placeholder: 'Say what to do instead of this command' }
  if (wasCutShort(branch)) return { verb: 'Continue', placeholder: 'A new instruction, or none to resume' }
  if (branch.result?.verdict === 'blocked') return { verb: 'Answer', placeholder: 'Your answer' }
  return { verb: 'Continue', placeholder: 'What should it do next?' }
}

interface SendFormProps {
  branch: Branch
  heading: ReactNode
  children?: ReactNode
}

export function SendForm({ branch, heading, children }: SendFormProps) {
  const key = `send.${branch.id}`
  const [draft, setDraft, clearDraft] = useDraft(key, EMPTY)
  const attachments = useAttachments(key)
  const { prompt, wish } = draft
  const { images } = attachments
  const params = { branch: branch.id }
  const resumes = wasCutShort(branch) && prompt.trim() === '' && images.length === 0

  const send = useFormAction(async (goesAhead: boolean) => {
    if (goesAhead) {
      const body = {
        prompt: prompt.trim() || 'Carry out your plan.',
        images,
        ...wish,
        options: { plan: false },
      }
      await client.call('POST /branches/:branch/send', { params, body })
    } else if (resumes) await client.call('POST /branches/:branch/resume', { params, body: wish })
    else await client.call('POST /branches/:branch/send', { params, body: { prompt, images, ...wish } })
    clearDraft()
    attachments.clear()
    usePanel.setState(({ sent }) => ({ tab: 'transcript', sent: sent + 1 }))
  })

  function submit(goesAhead = false) {
    selectBranch(branch.id)
    focusComposer({ mode: 'send' })
    send.run(goesAhead)
  }

  return (
    <ComposerForm
      heading={heading}
      picker={
        branch.agent === 'builtin' ? (
          <ModelPicker
            value={wish}
            inherited={branch.model}
            onChange={(next) => setDraft({ prompt, wish: next })}
          />
        ) : (
          <span className="text-muted">{agentTitle(branch.agent)}</span>
        )
      }
      onSubmit={() => submit()}
      {...attachments.handlers}
    >
      {children}
      <PromptArea
        step={branch.head}
        aria-label="Message"
        placeholder={sendLabels(branch).placeholder}
        value={prompt}
        readOnly={send.pending}
        onChange={(prompt) => setDraft({ wish, prompt })}
        className="max-h-[28vh] min-h-13 shrink-0"
      />
      <Attachments {...attachments} />
      <ErrorNote error={send.error} />
      <div className="flex items-center justify-end gap-2">
        {isActive(branch) && (
          <ActionButton icon={Square} action={() => stopBranch(branch)}>
            Stop
          </ActionButton>
        )}
        {branch.options.plan && (
          <Button
            busy={send.pending}
            title="Stop planning, and let it change files"
            onClick={() => submit(true)}
          >
            Go ahead
          </Button>
        )}
        <Button type="submit" variant="primary" keys="Mod+Enter" busy={send.pending}>
          {resumes ? 'Resume' : branch.options.plan ? 'Keep planning' : 'Send'}
        </Button>
      </div>
    </ComposerForm>
  )
}

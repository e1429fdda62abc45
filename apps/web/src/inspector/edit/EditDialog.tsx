import { type Branch, formatBytes, type Step, type StepId, textOf } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { clsx } from 'clsx'
import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { goToForks } from '../../composer/shown.ts'
import { useAction } from '../../data/action.ts'
import { client } from '../../data/client.ts'
import { useDraft } from '../../data/drafts.ts'
import { useStep } from '../../data/graph.ts'
import { useApi } from '../../data/queries.ts'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Field, TextArea, TextInput } from '../../ui/fields.tsx'
import { ErrorNote, Loading, Note } from '../../ui/states.tsx'
import { stopEditing } from '../editing.ts'
import { contentQuery } from '../recorded.ts'
import { restoreLineEndings, withLineFeeds } from './line-endings.ts'

/** A text field with more than this stalls the page at every key. */
const LONGEST_TEXT = 300_000

interface Draft {
  /** Left out until it is changed. */
  text?: string
  path?: string
  prompt?: string
}

const EMPTY: Draft = {}

interface EditorProps {
  title: string
  description: string
  draftKey: string
  original: string | undefined
  error: Error | null
  code: boolean
  /** A null text removes the file. */
  fork(text: string | null, draft: Draft): Promise<Branch>
  removable?: boolean
  fields?(draft: Draft, change: (part: Draft) => void): ReactNode
}

function Editor({
  title,
  description,
  draftKey,
  original,
  error,
  code,
  fork,
  removable,
  fields,
}: EditorProps) {
  const [draft, setDraft, clearDraft] = useDraft(draftKey, EMPTY)
  const change = (part: Draft) => setDraft({ ...draft, ...part })
  const editable = original !== undefined && original.length <= LONGEST_TEXT
  const submit = useAction(
    async (text: string | null) => {
      const branch = await fork(text, draft)
      clearDraft()
      stopEditing()
      goToForks([branch])
    },
    { inline: true },
  )
  function save() {
    if (!editable || submit.pending) return
    submit.run(draft.text === undefined ? original : restoreLineEndings(original, draft.text))
  }
  const footer = (
    <>
      {removable && (
        <Button
          variant="ghost"
          icon={Trash2}
          className="mr-auto"
          disabled={submit.pending}
          onClick={() => submit.run(null)}
        >
          Fork without this file
        </Button>
      )}
      {draft !== EMPTY && <Button onClick={clearDraft}>Discard my changes</Button>}
      <Button variant="primary" keys="Mod+Enter" busy={submit.pending} disabled={!editable} onClick={save}>
        Fork with this edit
      </Button>
    </>
  )
  return (
    <Dialog
      {...{ title, description, footer }}
      size={code ? 'large' : 'medium'}
      onClose={stopEditing}
      onSubmit={save}
    >
      <div className="flex flex-col gap-3">
        {original === undefined && !error && <Loading />}
        {original !== undefined && !editable && (
          <Note tone="attention">
            This text is over {formatBytes(LONGEST_TEXT)}, which is too long to edit here.
          </Note>
        )}
        {editable && (
          <TextArea
            autoFocus
            aria-label="Text"
            dir={code ? 'ltr' : 'auto'}
            spellCheck={!code}
            value={draft.text ?? withLineFeeds(original)}
            onChange={(event) => change({ text: event.target.value })}
            className={clsx(
              'max-h-[52vh] min-h-40',
              code && 'font-mono text-sm [font-variant-ligatures:none] [tab-size:2]',
            )}
          />
        )}
        {fields?.(draft, change)}
        <ErrorNote error={error ?? submit.error} />
      </div>
    </Dialog>
  )
}

function StepEditor({ step }: { step: Step }) {
  const { data, error } = useQuery(contentQuery(step.id))
  const isPrompt = step.kind === 'prompt'
  return (
    <Editor
      title={isPrompt ? 'Edit the prompt and fork' : 'Edit the result and fork'}
      description={
        isPrompt
          ? 'A new branch gets this in place of the prompt. The original stays as it is.'
          : 'A new branch gets this in place of the result. The call is not run again, and its changes to files are kept.'
      }
      draftKey={`rewrite.${step.id}`}
      original={data && textOf(data.blocks)}
      error={error}
      code={!isPrompt}
      fork={(text) =>
        client.call('POST /steps/:step/rewrite', { params: { step: step.id }, body: { text: text ?? '' } })
      }
    />
  )
}

function FileEditor({ step, path }: { step: Step; path: string }) {
  const isNew = path === ''
  const params = { step: step.id }
  const { data, error } = useApi('fixed', 'GET /steps/:step/file', isNew ? null : { params, query: { path } })
  return (
    <Editor
      title={isNew ? 'Add a file and fork' : `Edit ${path} and fork`}
      description={`A new branch starts after step ${step.depth} with your version, and the agent is told what you changed.`}
      draftKey={`edit.${step.id}.${path}`}
      original={isNew ? '' : (data?.text ?? undefined)}
      error={error}
      code
      removable={!isNew}
      fork={(text, draft) =>
        client.call('POST /steps/:step/edit', {
          params,
          body: {
            files: [{ path: isNew ? (draft.path ?? '').trim() : path, text }],
            prompt: draft.prompt?.trim() || undefined,
          },
        })
      }
      fields={(draft, change) => (
        <>
          {isNew && (
            <Field label="Path">
              <TextInput
                placeholder="docs/notes.md"
                value={draft.path ?? ''}
                onChange={(event) => change({ path: event.target.value })}
              />
            </Field>
          )}
          <Field label="Instruction" hint="Without one, the agent takes note of your edit and goes on.">
            <TextArea
              className="max-h-24"
              value={draft.prompt ?? ''}
              onChange={(event) => change({ prompt: event.target.value })}
            />
          </Field>
        </>
      )}
    />
  )
}

/** Edits a step's text or, given a `path`, a file at that step. An empty path is a new file. */
export function EditDialog({ step: id, path }: { step: StepId; path?: string }) {
  const step = useStep(id)
  return step && (path === undefined ? <StepEditor step={step} /> : <FileEditor step={step} path={path} />)
}

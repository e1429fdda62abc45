import { type Step, type StepId, textOf } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { client } from '../../data/client.ts'
import { useApi } from '../../data/queries.ts'
import { contentQuery } from '../../data/step-content.ts'
import { startEditing } from '../../state/editing.ts'
import { useStep } from '../../state/open-run.ts'
import { Button } from '../../ui/Button.tsx'
import { Field, TextArea, TextInput } from '../../ui/fields.tsx'
import { Editor } from './Editor.tsx'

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

/** What can be done with the file that stands in the way of a new one. */
function ExistingFile({ step, path, onReplace }: { step: StepId; path: string; onReplace(): void }) {
  const params = { step }
  const { data: stat } = useApi('fixed', 'GET /steps/:step/stat', { params, query: { path } })
  const tracked = stat?.kind === 'tracked' ? { params, query: { path: stat.path } } : null
  const { data: file } = useApi('fixed', 'GET /steps/:step/file', tracked)
  return (
    <div className="flex gap-2 empty:hidden">
      {typeof file?.text === 'string' && (
        <Button onClick={() => startEditing(step, file.path)}>Edit the existing file</Button>
      )}
      {stat?.kind === 'untracked' && <Button onClick={onReplace}>Replace the ignored file</Button>}
    </div>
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
      whenTaken={(taken, replace) => <ExistingFile step={step.id} path={taken} onReplace={replace} />}
      fork={(text, draft, replace) =>
        client.call('POST /steps/:step/edit', {
          params,
          body: {
            files: [{ path: isNew ? (draft.path ?? '').trim() : path, text }],
            replace: replace || !isNew,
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
                onChange={(path) => change({ path })}
              />
            </Field>
          )}
          <Field label="Instruction" hint="Without one, the agent takes note of your edit and goes on.">
            <TextArea
              className="max-h-24"
              value={draft.prompt ?? ''}
              onChange={(prompt) => change({ prompt })}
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
  return (
    step &&
    (path === undefined ? <StepEditor step={step} /> : <FileEditor key={path} step={step} path={path} />)
  )
}

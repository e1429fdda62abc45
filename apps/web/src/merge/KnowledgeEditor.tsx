import { counted, type Knowledge, type Merge, type MergeChoices } from '@anabranch/core'
import { LoaderCircle } from 'lucide-react'
import { useCallback, useEffect, useId, useRef } from 'react'
import { useBranch } from '../state/open-run.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { TextArea } from '../ui/fields.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { showToast } from '../ui/toasts.ts'
import { changeMerge, useEdit } from './edits.ts'

const KINDS: { value: Knowledge; label: string; hint: string }[] = [
  { value: 'results', label: 'Results', hint: 'Each task and its result. It costs nothing.' },
  { value: 'summary', label: 'Summary', hint: "Each source's model writes one, in one call." },
  { value: 'transcript', label: 'Transcript', hint: 'All that each source did, without its thinking.' },
]

/** A summary takes as long as the model does. Asking for anything else, or leaving, gives it up. */
function useKnowledge(merge: Merge) {
  const waiting = useRef<AbortController>(null)
  const cancel = useCallback(() => waiting.current?.abort(), [])
  useEffect(() => cancel, [cancel])
  const action = useFormAction(async (body: MergeChoices) => {
    cancel()
    waiting.current = new AbortController()
    const { signal } = waiting.current
    await changeMerge(merge, body, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error
    })
  })
  return { ...action, cancel }
}

export function KnowledgeEditor({ merge }: { merge: Merge }) {
  const id = useId()
  const target = useBranch(merge.target)
  const [text, onEdit] = useEdit<string>(merge)
  const change = useKnowledge(merge)
  const { knowledge } = merge
  const shown = text ?? merge.text
  const tokens = Math.round(merge.tokens * (1 + (shown.length - merge.text.length) / merge.message.length))
  function dropEdits() {
    change.run({ text: null })
    showToast('Dropped your edits.', {
      action: { label: 'Undo', run: () => change.run({ knowledge, text: shown }) },
    })
  }
  return (
    <section className="flex flex-col gap-2 md:sticky md:top-0">
      <label htmlFor={id} className="truncate font-semibold">
        What {merge.newBranch ? 'the new branch' : target?.label} will be told
      </label>
      <div className="flex items-center gap-2">
        <fieldset aria-label="Knowledge" className="flex rounded-md border bg-canvas p-0.5">
          {KINDS.map(({ value, label, hint }) => (
            <button
              key={value}
              type="button"
              title={hint}
              aria-pressed={knowledge === value}
              onClick={() => (knowledge === value ? change.cancel() : change.run({ knowledge: value }))}
              className="h-6 rounded px-2 text-sm text-muted transition-colors hover:text-ink aria-pressed:bg-surface aria-pressed:font-semibold aria-pressed:text-ink aria-pressed:ring-1 aria-pressed:ring-line"
            >
              {label}
            </button>
          ))}
        </fieldset>
        {change.pending && (
          <>
            <LoaderCircle role="img" aria-label="Working" className="animate-spin text-muted" />
            <Button variant="link" className="text-sm" onClick={change.cancel}>
              Stop
            </Button>
          </>
        )}
        {!change.pending && (text !== null || merge.edited) && (
          <Button variant="link" className="ml-auto text-sm" onClick={dropEdits}>
            Drop my edits
          </Button>
        )}
      </div>
      <ErrorNote error={change.error} />
      <TextArea id={id} className="max-h-[42vh] min-h-32" value={shown} onChange={onEdit} />
      <p className="text-sm text-muted">
        The changed files and any warnings are listed after it. In all, it adds about{' '}
        {counted(tokens, 'token')}.
      </p>
    </section>
  )
}

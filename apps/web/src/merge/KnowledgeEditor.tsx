import { counted, type Knowledge, type Merge, type MergeChoices } from '@anabranch/core'
import { LoaderCircle } from 'lucide-react'
import { useId } from 'react'
import { useBranch } from '../state/open-run.ts'
import { Button } from '../ui/Button.tsx'
import { TextArea } from '../ui/fields.tsx'

const KINDS: { value: Knowledge; label: string; hint: string }[] = [
  { value: 'results', label: 'Results', hint: 'Each task and its result. It costs nothing.' },
  { value: 'summary', label: 'Summary', hint: "Each source's model writes one, in one call." },
  { value: 'transcript', label: 'Transcript', hint: 'All that each source did, without its thinking.' },
]

interface KnowledgeEditorProps {
  merge: Merge
  /** An edit that the server has not been sent. */
  text: string | null
  busy: boolean
  onEdit(text: string): void
  onChange(choices: MergeChoices): void
}

export function KnowledgeEditor({ merge, text, busy, onEdit, onChange }: KnowledgeEditorProps) {
  const id = useId()
  const target = useBranch(merge.target)
  const shown = text ?? merge.text
  const tokens = Math.round(merge.tokens * (1 + (shown.length - merge.text.length) / merge.message.length))
  return (
    <section className="flex flex-col gap-2 md:sticky md:top-0">
      <label htmlFor={id} className="truncate font-semibold">
        What {target?.label} will be told
      </label>
      <div className="flex items-center gap-2">
        <fieldset aria-label="Knowledge" className="flex rounded-md border bg-canvas p-0.5">
          {KINDS.map(({ value, label, hint }) => (
            <button
              key={value}
              type="button"
              title={hint}
              aria-pressed={merge.knowledge === value}
              onClick={() => busy || merge.knowledge === value || onChange({ knowledge: value })}
              className="h-6 rounded px-2 text-sm text-muted transition-colors hover:text-ink aria-pressed:bg-surface aria-pressed:font-semibold aria-pressed:text-ink aria-pressed:ring-1 aria-pressed:ring-line"
            >
              {label}
            </button>
          ))}
        </fieldset>
        {busy && <LoaderCircle role="img" aria-label="Working" className="animate-spin text-muted" />}
        {(text !== null || merge.edited) && (
          <Button
            variant="link"
            className="ml-auto text-sm"
            onClick={() => onChange({ knowledge: merge.knowledge })}
          >
            Drop my edits
          </Button>
        )}
      </div>
      <TextArea id={id} className="max-h-[42vh] min-h-32" value={shown} onChange={onEdit} />
      <p className="text-sm text-muted">
        The changed files and any warnings are listed after it. In all, it adds about{' '}
        {counted(tokens, 'token')}.
      </p>
      {merge.checkCommand !== null && (
        <p className="text-sm text-muted wrap-anywhere">
          Then <code className="text-ink">{merge.checkCommand}</code> runs on the merged files.
        </p>
      )}
    </section>
  )
}

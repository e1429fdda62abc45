import { type Branch, formatBytes } from '@anabranch/core'
import { clsx } from 'clsx'
import { Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useDraft } from '../../data/drafts.ts'
import { stopEditing } from '../../state/editing.ts'
import { goToForks } from '../../state/go-to-forks.ts'
import { hasCode, useFormAction } from '../../ui/action.ts'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { TextArea } from '../../ui/fields.tsx'
import { restoreEndings, withLineFeeds } from '../../ui/line-endings.ts'
import { ErrorNote, Loading, Note } from '../../ui/states.tsx'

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
  fork(text: string | null, draft: Draft, replace: boolean): Promise<Branch>
  /** Shown when the fork is refused because the path is taken. `replace` forks all the same. */
  whenTaken?(path: string, replace: () => void): ReactNode
  removable?: boolean
  fields?(draft: Draft, change: (part: Draft) => void): ReactNode
}

/** A dialog with one text, whose changes are kept as a draft until they are forked. */
export function Editor({
  title,
  description,
  draftKey,
  original,
  error,
  code,
  fork,
  whenTaken,
  removable,
  fields,
}: EditorProps) {
  const [draft, setDraft, clearDraft] = useDraft(draftKey, EMPTY)
  const change = (part: Draft) => setDraft({ ...draft, ...part })
  const editable = original !== undefined && original.length <= LONGEST_TEXT
  const [sentPath, setSentPath] = useState('')
  const submit = useFormAction(async (text: string | null, replace: boolean) => {
    setSentPath(draft.path ?? '')
    const branch = await fork(text, draft, replace)
    clearDraft()
    stopEditing()
    goToForks([branch])
  })
  function save(replace = false) {
    if (!editable || submit.pending) return
    submit.run(draft.text === undefined ? original : restoreEndings(original, draft.text), replace)
  }
  const taken = hasCode(submit.error, 'file-exists') && sentPath === (draft.path ?? '')
  const footer = (
    <>
      {removable && (
        <Button
          variant="ghost"
          icon={Trash2}
          className="mr-auto"
          disabled={submit.pending}
          onClick={() => submit.run(null, true)}
        >
          Fork without this file
        </Button>
      )}
      {draft !== EMPTY && <Button onClick={clearDraft}>Discard my changes</Button>}
      <Button
        variant="primary"
        keys="Mod+Enter"
        busy={submit.pending}
        disabled={!editable}
        onClick={() => save()}
      >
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
            onChange={(text) => change({ text })}
            className={clsx(
              'max-h-[52vh] min-h-40',
              code && 'font-mono text-sm [font-variant-ligatures:none] [tab-size:2]',
            )}
          />
        )}
        {fields?.(draft, change)}
        <ErrorNote error={error ?? submit.error} />
        {taken && whenTaken?.(sentPath.trim(), () => save(true))}
      </div>
    </Dialog>
  )
}

import { counted, type Merge, type MergeChoices, type SyntaxPlace } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { languageOf } from '../diff/colours.ts'
import { PlainText } from '../diff/PlainText.tsx'
import { ActionButton, Button } from '../ui/Button.tsx'
import { Chevron } from '../ui/Fold.tsx'
import { Checkbox } from '../ui/fields.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { showMerge } from './data.ts'
import { saveFileDraft, sendEdits } from './edits.ts'
import { draftAround } from './hunks.ts'
import { useLabels } from './SideHeading.tsx'

const PLACES_SHOWN = 6

/** The file gets its line conflict back, with the other places in it decided as syntax had them. */
async function reopen(merge: Merge, place: SyntaxPlace) {
  const { path } = place
  const params = { merge: merge.id }
  await sendEdits(merge)
  const body = { reopen: [...(merge.reopen ?? []), path] }
  const changed = await client.call('PATCH /merges/:merge', { params, body })
  const conflict = await client.call('GET /merges/:merge/conflict', { params, query: { path } })
  const { segments, editable, draft } = conflict
  const places = merge.bySyntax?.filter((each) => each.path === path) ?? []
  const isFresh = segments && editable && !draft
  await showMerge(
    isFresh ? await saveFileDraft(changed, conflict, draftAround(place, places, segments)) : changed,
  )
}

function SyntaxPlaceRow({ place, onReopen }: { place: SyntaxPlace; onReopen(): Promise<void> }) {
  const { path, line, lineCount, text, sides } = place
  const [open, setOpen] = useState(false)
  const where = `${revealUnseen(path)}:${line}${lineCount > 1 ? `–${line + lineCount - 1}` : ''}`
  const names = useLabels(sides.flatMap(({ branches }) => branches))
  return (
    <li>
      <div className="flex items-center gap-2 py-1 pr-1.5 pl-2">
        <button
          type="button"
          aria-expanded={open}
          className="flex min-w-0 flex-1 items-center gap-1.5 text-left"
          onClick={() => setOpen(!open)}
        >
          <Chevron open={open} />
          <code className="wrap-anywhere">{where}</code>
          <span className="min-w-0 flex-1 truncate text-sm text-muted">{names}</span>
        </button>
        <ActionButton size="small" aria-label={`Reopen ${where}`} action={onReopen}>
          Reopen
        </ActionButton>
      </div>
      {open && <PlainText className="border-t px-2.5 py-2" text={text} language={languageOf(path)} />}
    </li>
  )
}

interface SyntaxPlacesProps {
  merge: Merge
  onChange(choices: MergeChoices): void
  onResolve(path: string): void
}

/** Where lines conflicted and nobody was asked: what syntax merged, and the lock files that stay the target's. */
export function SyntaxPlaces({ merge, onChange, onResolve }: SyntaxPlacesProps) {
  const { bySyntax = [], reopen: reopened = [], byLine = false } = merge
  const [showsAll, setShowsAll] = useState(false)
  const lockFiles = merge.warnings.filter(({ kind }) => kind === 'lock-file')
  if (!byLine && bySyntax.length + reopened.length + lockFiles.length === 0) return null
  const shown = showsAll ? bySyntax : bySyntax.slice(0, PLACES_SHOWN)
  const fileRow = (path: string, remark: string, action: string, next: string[]) => (
    <li key={path} className="flex items-center gap-2 py-1 pr-1.5 pl-2.5">
      <code className="max-w-1/2 wrap-anywhere">{revealUnseen(path)}</code>
      <span className="flex-1 text-sm text-muted">{remark}</span>
      <Button size="small" aria-label={`${action} ${path}`} onClick={() => onChange({ reopen: next })}>
        {action}
      </Button>
    </li>
  )
  return (
    <section aria-label="Merged by syntax" className="flex flex-col gap-2">
      <div className="flex items-center justify-between gap-2">
        <h3 className="font-semibold">Merged by syntax</h3>
        <Checkbox className="text-muted" checked={byLine} onChange={(next) => onChange({ byLine: next })}>
          By line only
        </Checkbox>
      </div>
      <ul hidden={byLine} className="divide-y rounded-md border">
        {shown.map((place) => (
          <SyntaxPlaceRow
            key={`${place.path}:${place.line}`}
            place={place}
            onReopen={() => reopen(merge, place).then(() => onResolve(place.path))}
          />
        ))}
        {lockFiles.map(({ path, message }) =>
          fileRow(path, message.replace(`${path} `, ''), 'Reopen', [...reopened, path]),
        )}
        {reopened.map((path) =>
          fileRow(
            path,
            'reopened',
            'Settle automatically',
            reopened.filter((other) => other !== path),
          ),
        )}
      </ul>
      {shown.length < bySyntax.length && (
        <Button variant="link" className="self-start text-sm" onClick={() => setShowsAll(true)}>
          Show {counted(bySyntax.length - shown.length, 'more place')}
        </Button>
      )}
    </section>
  )
}

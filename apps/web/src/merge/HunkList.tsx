import { type ConflictDetail, type ConflictSegment, counted, type FileDraft } from '@anabranch/core'
import { useState } from 'react'
import { languageOf } from '../diff/colours.ts'
import { PlainText } from '../diff/PlainText.tsx'
import { Button } from '../ui/Button.tsx'
import { HunkCard } from './HunkCard.tsx'
import { restoringTyped } from './hunks.ts'

const CONTEXT_LINES = 3
const PAGE = 25

interface CleanLinesProps {
  text: string
  language: string | undefined
  /** Whether a hunk lies above, and below. */
  above: boolean
  below: boolean
}

/** Lines that merged by themselves, folded to those next to a hunk. */
function CleanLines({ text, language, above, below }: CleanLinesProps) {
  const [open, setOpen] = useState(false)
  const lines = text.split(/(?<=\n)/)
  const from = above ? CONTEXT_LINES : 0
  const to = lines.length - (below ? CONTEXT_LINES : 0)
  const show = (part: string[]) => part.length > 0 && <PlainText text={part.join('')} language={language} />
  if (open || to - from < 3) return <div className="px-2.75">{show(lines)}</div>
  return (
    <div className="px-2.75">
      {show(lines.slice(0, from))}
      <Button variant="link" className="h-6 text-sm" onClick={() => setOpen(true)}>
        Show {counted(to - from, 'more line')}
      </Button>
      {show(lines.slice(to))}
    </div>
  )
}

interface HunkListProps {
  conflict: ConflictDetail
  segments: readonly ConflictSegment[]
  draft: FileDraft
  onChange(draft: FileDraft): void
  onAsk(index: number): void
}

/** The file from top to bottom, with a card for each hunk. */
export function HunkList({ conflict, segments, draft, onChange, onAsk }: HunkListProps) {
  const choices = draft.hunks
  const [shown, setShown] = useState(PAGE)
  const language = languageOf(conflict.path)
  const parts = []
  let seen = 0
  for (const [at, segment] of segments.entries()) {
    if (segment.type === 'clean') {
      parts.push(
        <CleanLines
          key={at}
          text={segment.text}
          language={language}
          above={at > 0}
          below={at < segments.length - 1}
        />,
      )
      continue
    }
    if (seen === shown) break
    const index = seen++
    parts.push(
      <HunkCard
        key={at}
        title={`Hunk ${index + 1} of ${choices.length}`}
        hunk={segment}
        choice={choices[index] ?? null}
        language={language}
        editable={conflict.editable}
        onChoose={(choice) => onChange({ ...draft, hunks: choices.with(index, choice) })}
        onRestore={draft.replaced?.[index] ? () => onChange(restoringTyped(draft, index)) : undefined}
        onAsk={conflict.delegable ? () => onAsk(index) : undefined}
      />,
    )
  }
  return (
    <div className="flex flex-col gap-2">
      {parts}
      {seen < choices.length && (
        <Button className="self-center" onClick={() => setShown(shown + PAGE)}>
          Show more of the other {counted(choices.length - seen, 'hunk')}
        </Button>
      )}
    </div>
  )
}

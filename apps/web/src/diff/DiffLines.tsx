import type { DiffHunk } from '@anabranch/core'
import { clsx } from 'clsx'
import { type CSSProperties, memo, useMemo } from 'react'
import { Windowed } from '../ui/Windowed.tsx'
import { type Colours, colourLines, languageOf, useHighlight } from './colours.ts'
import { hangingIndent, LINE_HEIGHT, LineText } from './LineText.tsx'
import { DropHunk, LineComment, type Reviewed } from './Review.tsx'
import { type CodeRow, changedRange, diffRows } from './rows.ts'

const LOOKS = {
  same: { Tag: 'div', background: undefined },
  added: { Tag: 'ins', background: 'bg-added' },
  removed: { Tag: 'del', background: 'bg-removed' },
} as const

interface DiffLinesProps {
  hunks: readonly DiffHunk[]
  /** Chooses the syntax colours. */
  path: string
  numbers?: boolean
  review?: Reviewed
}

/** The lines of a diff. They wrap, and scroll with what holds them. */
export const DiffLines = memo(function DiffLines({ hunks, path, numbers = true, review }: DiffLinesProps) {
  const language = languageOf(path)
  const highlight = useHighlight(language)
  const reviewed = review !== undefined
  const rows = useMemo(() => diffRows(hunks, reviewed), [hunks, reviewed])
  const tokensOf = useMemo(() => {
    const sides = new WeakMap<CodeRow['side'], Colours>()
    return ({ side, at }: CodeRow) => {
      if (!sides.has(side)) sides.set(side, colourLines(highlight, language, side))
      return sides.get(side)?.(at)
    }
  }, [highlight, language])

  function drawRow(index: number) {
    const row = rows[index]
    if (!row) return null
    if (row.kind === 'note') {
      return (
        <div
          key={index}
          className="flex items-center bg-canvas px-2.5 font-sans text-xs/[19px] text-muted select-none"
        >
          {row.text}
          {review && row.hunk !== undefined && <DropHunk {...review} hunk={row.hunk} />}
        </div>
      )
    }
    const { Tag, background } = LOOKS[row.kind]
    const changed = row.partner === undefined ? undefined : changedRange(row.text, row.partner)
    return (
      <div
        key={index}
        className={clsx('code-row', background)}
        data-number={numbers ? row.number : undefined}
      >
        <Tag className="code-text" style={hangingIndent(row.text)}>
          <LineText text={row.text} tokens={tokensOf(row)} changed={changed} />
        </Tag>
        {review && <LineComment {...review} row={row} first={index === 1} />}
      </div>
    )
  }

  const last = hunks.at(-1)
  const highest = last ? Math.max(last.oldStart + last.oldLines, last.newStart + last.newLines) : 0
  return (
    <div
      className={clsx('code code-diff pb-1.5', !review && 'pt-1.5')}
      style={{ '--digits': String(highest).length } as CSSProperties}
    >
      <Windowed count={rows.length} rowHeight={LINE_HEIGHT} row={drawRow} />
    </div>
  )
})

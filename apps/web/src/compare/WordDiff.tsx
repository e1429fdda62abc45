import { memo } from 'react'
import { safeProse } from '../ui/safe-text.ts'
import { Note } from '../ui/states.tsx'
import { diffProse } from './word-diff.ts'

const LONGEST = 200_000

export const WordDiff = memo(function WordDiff({ before, after }: { before: string; after: string }) {
  if (before === after)
    return <p className="text-muted">{before ? 'They are the same.' : 'Neither has any text.'}</p>
  const diff = before.length + after.length <= LONGEST && diffProse(safeProse(before), safeProse(after))
  if (!diff)
    return <Note>These texts are too long and too different to mark. Reading shows them side by side.</Note>
  let offset = 0
  return (
    <>
      {diff.unit === 'line' && (
        <Note className="mb-2">They differ in too many words, so whole lines are marked.</Note>
      )}
      <p dir="auto" className="leading-relaxed whitespace-pre-wrap wrap-anywhere">
        {diff.pieces.map(({ value, added, removed }) => {
          offset += value.length
          if (added)
            return (
              <ins key={offset} className="rounded-xs bg-added decoration-done underline-offset-3">
                {value}
              </ins>
            )
          if (removed)
            return (
              <del key={offset} className="mr-0.5 rounded-xs bg-removed decoration-failed">
                {value}
              </del>
            )
          return value
        })}
      </p>
    </>
  )
})

import type { ChangedFile, Changes } from '@anabranch/core'
import type { ReactNode } from 'react'
import { FileDiff } from './FileDiff.tsx'
import { Windowed } from './Windowed.tsx'

const TYPICAL_HEIGHT = 220

/** Every file of a comparison, however many. */
export function ChangeList({
  changes,
  actions,
}: {
  changes: Changes
  actions?(file: ChangedFile): ReactNode
}) {
  return (
    <Windowed
      count={changes.files.length}
      rowHeight={TYPICAL_HEIGHT}
      batch={2}
      row={(index) => {
        const file = changes.files[index]
        return (
          file && (
            <div key={file.path} className={index > 0 ? 'pt-3' : undefined}>
              <FileDiff file={file} between={changes} actions={actions?.(file)} />
            </div>
          )
        )
      }}
    />
  )
}

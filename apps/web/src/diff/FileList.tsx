import type { ChangedFile } from '@anabranch/core'
import type { ReactNode } from 'react'
import { Windowed } from '../ui/Windowed.tsx'

const TYPICAL_HEIGHT = 220

/** A column of file diffs, however many. */
export function FileList({
  files,
  children,
}: {
  files: readonly ChangedFile[]
  children(file: ChangedFile): ReactNode
}) {
  function row(index: number) {
    const file = files[index] as ChangedFile
    return (
      <div key={file.path} className={index > 0 ? 'pt-3' : undefined}>
        {children(file)}
      </div>
    )
  }
  return <Windowed count={files.length} rowHeight={TYPICAL_HEIGHT} batch={2} row={row} />
}

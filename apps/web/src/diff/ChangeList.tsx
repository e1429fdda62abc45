import type { ChangedFile, Changes } from '@anabranch/core'
import type { ReactNode } from 'react'
import { FileDiff } from './FileDiff.tsx'
import { FileList } from './FileList.tsx'

/** Every file of a comparison, however many. */
export function ChangeList({
  changes,
  actions,
}: {
  changes: Changes
  actions?(file: ChangedFile): ReactNode
}) {
  return (
    <FileList files={changes.files}>
      {(file) => <FileDiff file={file} between={changes} actions={actions?.(file)} />}
    </FileList>
  )
}

import type { BranchId, ChangedFile, Changes } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { ErrorNote } from '../ui/states.tsx'
import { Windowed } from '../ui/Windowed.tsx'
import { FileDiff } from './FileDiff.tsx'

const TYPICAL_HEIGHT = 220

type Files = readonly ChangedFile[]

interface PreviewProps {
  loadLines(path: string): Promise<Files>
  /** Names the dry run that `loadLines` asks, where that can change while the list stays on screen. */
  cacheKey?: string
  /** Draws the file, once its lines are there. */
  draw?(file: ChangedFile): ReactNode
}

function FileList({ files, children }: { files: Files; children(file: ChangedFile): ReactNode }) {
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

/** Every file that differs between two steps, however many. */
export function ChangeList({
  changes,
  branch,
  actions,
}: {
  changes: Changes
  /** Whose work to review. */
  branch?: BranchId
  actions?(file: ChangedFile): ReactNode
}) {
  return (
    <FileList files={changes.files}>
      {(file) => <FileDiff file={file} between={changes} branch={branch} actions={actions?.(file)} />}
    </FileList>
  )
}

function PreviewedFile({ file, loadLines, cacheKey, draw }: PreviewProps & { file: ChangedFile }) {
  const { path, before, after, hunks } = file
  const { data, error, isLoading } = useQuery({
    queryKey: ['fixed', 'previewed-lines', cacheKey, path, before?.hash, after?.hash],
    queryFn: async () => (await loadLines(path)).find((each) => each.path === path) ?? file,
    enabled: hunks === null,
  })
  if (error) return <ErrorNote error={error} />
  const whole = { ...file, hunks: isLoading ? [] : (hunks ?? data?.hunks ?? null) }
  return draw ? draw(whole) : <FileDiff file={whole} />
}

/** The files that a dry run would change. A long list comes without lines, so each file loads its own on screen. */
export function PreviewedFiles({ files, ...preview }: PreviewProps & { files: Files }) {
  return (
    <div className="empty:hidden">
      <FileList files={files}>{(file) => <PreviewedFile file={file} {...preview} />}</FileList>
    </div>
  )
}

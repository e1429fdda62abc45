import type { ChangedFile, Work } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { FileDiff } from '../diff/FileDiff.tsx'
import { FileList } from '../diff/FileList.tsx'
import { ErrorNote } from '../ui/states.tsx'

type LinesOf = (path: string) => Promise<Work>

/** A long list comes without its lines, so each file asks for its own once it is on screen. */
function PreviewedFile({ file, linesOf }: { file: ChangedFile; linesOf: LinesOf }) {
  const { path, before, after, hunks } = file
  const { data, error, isLoading } = useQuery({
    queryKey: ['fixed', 'previewed-lines', path, before?.hash, after?.hash],
    queryFn: async () => (await linesOf(path)).files.find((each) => each.path === path) ?? file,
    enabled: hunks === null,
  })
  return error ? (
    <ErrorNote error={error} />
  ) : (
    <FileDiff file={{ ...file, hunks: isLoading ? [] : (hunks ?? data?.hunks ?? null) }} />
  )
}

export function Files({ files, linesOf }: { files: readonly ChangedFile[]; linesOf: LinesOf }) {
  return (
    <div className="empty:hidden">
      <FileList files={files}>{(file) => <PreviewedFile file={file} linesOf={linesOf} />}</FileList>
    </div>
  )
}

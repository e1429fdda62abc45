import type { Step, TranscriptEntry } from '@anabranch/core'
import { useMemo } from 'react'
import { askedChanges } from './asked-changes.ts'
import { DiffLines } from './DiffLines.tsx'
import { FilePath } from './FileDiff.tsx'

/** An imported edit as a diff, made from its call. */
export function AskedEdit({ step, call }: { step: Step; call: TranscriptEntry['call'] }) {
  const paths = step.detail.work?.paths
  const changes = useMemo(
    () =>
      askedChanges(call?.input ?? {}, paths ?? []).map(({ path, lines }, key) => ({
        key,
        path,
        hunks: [{ oldStart: 1, oldLines: 0, newStart: 1, newLines: 0, lines }],
      })),
    [call, paths],
  )
  return (
    <div className="flex flex-col gap-2">
      {changes.map(({ key, path, hunks }) => (
        <div key={key} className="overflow-clip rounded-md border bg-surface text-ink">
          <p className="border-b px-2.5 py-1.5">
            <FilePath path={path} />
          </p>
          <DiffLines hunks={hunks} path={path} numbers={false} />
        </div>
      ))}
      <p className="text-sm text-muted">This is what the call asked for. An imported log holds no files.</p>
    </div>
  )
}

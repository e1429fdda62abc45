import { formatBytes, type RunDiskUse } from '@anabranch/core'
import { useState } from 'react'
import { client } from '../data/client.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { ErrorNote } from '../ui/states.tsx'

interface RunSizesProps {
  runs: readonly RunDiskUse[]
  /** All that lies beside the store, which the rows add up to. */
  total: number
  onFreed(bytes: number): Promise<void>
}

/** What each run keeps beside the store, and a way to drop the ignored files of its old steps. */
export function RunSizes({ runs, total, onFreed }: RunSizesProps) {
  const [chosen, choose] = useState<RunDiskUse>()
  const trim = useFormAction(async ({ run }: RunDiskUse) => {
    const { freedBytes } = await client.call('POST /storage/runs/:run/trim', { params: { run } })
    await onFreed(freedBytes)
    choose(undefined)
  })
  const rest = runs.reduce((left, { ownBytes }) => left - ownBytes, total)

  return (
    <>
      <div className="mt-4 max-h-64 overflow-y-auto border-t">
        <table aria-label="Ignored files by run" className="w-full table-fixed text-right">
          <thead className="sticky top-0 bg-surface text-muted [&_th]:py-1.5 [&_th]:font-normal">
            <tr>
              <th className="text-left">Ignored files and checkouts, by run</th>
              <th className="w-20">Size</th>
              <td className="w-18" />
            </tr>
          </thead>
          <tbody>
            {runs.map((use) => (
              <tr key={use.run}>
                <td className="truncate text-left" title={use.title}>
                  {use.title}
                </td>
                <td>{formatBytes(use.ownBytes)}</td>
                <td className="py-0.5">
                  <Button
                    variant="ghost"
                    size="small"
                    aria-label={`Trim ${use.title}`}
                    onClick={() => choose(use)}
                  >
                    Trim…
                  </Button>
                </td>
              </tr>
            ))}
          </tbody>
          <tfoot className="sticky bottom-0 bg-surface">
            <tr>
              <td className="py-1 text-left text-muted">Shared files and caches</td>
              <td>{formatBytes(Math.max(0, rest))}</td>
              <td />
            </tr>
          </tfoot>
        </table>
      </div>
      {chosen && (
        <div role="alert" className="mt-3 rounded-md border p-3">
          <p className="wrap-anywhere">
            The old steps of “{chosen.title}” lose their ignored files, git state and /tmp for good. Its start
            and each branch's last step keep theirs. Conversations and tracked files stay.
          </p>
          <div className="mt-2 flex justify-end gap-2">
            <Button onClick={() => choose(undefined)}>Cancel</Button>
            <Button variant="danger" busy={trim.pending} onClick={() => trim.run(chosen)}>
              Drop them
            </Button>
          </div>
          <ErrorNote className="mt-2" error={trim.error} />
        </div>
      )}
    </>
  )
}

import { type BranchId, counted, hasFiles } from '@anabranch/core'
import { FolderSync, TriangleAlert } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { useApi } from '../data/queries.ts'
import { useStep } from '../state/open-run.ts'
import { openUpdate } from '../state/overlay.ts'
import { useSelection } from '../state/selection.ts'
import { Button } from '../ui/Button.tsx'
import { Popover } from '../ui/Popover.tsx'
import { ErrorNote } from '../ui/states.tsx'

/** In the footer: says when the folder has changed since the selected branch saw it. */
export function FolderDrift() {
  const branch = useSelection()?.branch
  const head = useStep(branch?.head)
  return branch && head && hasFiles(head) && <Drift branch={branch.id} label={branch.label} />
}

function Drift({ branch, label }: { branch: BranchId; label: string }) {
  const { data, error, refetch } = useApi('operations', 'GET /branches/:branch/drift', { params: { branch } })
  // No event reports an edit made in an editor, so this checks again when the window regains the focus.
  useEffect(() => {
    const check = () => void refetch({ cancelRefetch: false })
    if (branch) check()
    window.addEventListener('focus', check)
    return () => window.removeEventListener('focus', check)
  }, [branch, refetch])

  if (error)
    return (
      <FooterWarning title="The folder cannot be read">
        <ErrorNote error={error} onRetry={refetch} />
      </FooterWarning>
    )
  if (!data) return null
  return (
    <>
      {data.interrupted && (
        <FooterWarning title="An apply was cut short">{data.interrupted.message}</FooterWarning>
      )}
      {data.unrelated && (
        <FooterWarning title="This folder is not the run's project">
          <p className="max-w-sm wrap-anywhere">
            {data.unrelated.message} Nothing is updated from it or applied to it. To get a branch's files,
            choose “Use this”, then “New folder”.
          </p>
        </FooterWarning>
      )}
      {data.counts.files > 0 && (
        <p className="flex min-w-0 items-center gap-1.5">
          <FolderSync className="text-attention" />
          <span className="truncate">
            {counted(data.counts.files, 'file')} changed in your folder since “<bdi>{label}</bdi>” saw it
          </span>
          <Button variant="link" className="ml-1.5 h-6" onClick={() => openUpdate(branch)}>
            Update
          </Button>
        </p>
      )}
    </>
  )
}

function FooterWarning({ title, children }: { title: string; children: ReactNode }) {
  const trigger = (
    <Button size="small" icon={TriangleAlert} className="text-attention">
      {title}
    </Button>
  )
  return (
    <Popover trigger={trigger} label={title}>
      {children}
    </Popover>
  )
}

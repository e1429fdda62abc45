import { type BranchId, counted, isActive, type Run } from '@anabranch/core'
import { Check, FolderSync, TriangleAlert } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { useCommands } from '../app/commands.ts'
import { useSelection } from '../app/selection.ts'
import { useStep } from '../data/graph.ts'
import { useApi } from '../data/queries.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { Button } from '../ui/Button.tsx'
import { lazily } from '../ui/lazily.tsx'
import { Popover } from '../ui/Popover.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { closeFolderDialog, openUpdate, openUseThis, useFolderDialog } from './dialogs.ts'

const FolderDialog = lazily('FolderDialog', () => import('./FolderDialog.tsx'))

/** In the footer: says when the folder has changed since the selected branch saw it. It holds the dialogs too. */
export function FolderDrift({ run }: { run: Run }) {
  const branch = useSelection()?.branch
  const head = useStep(branch?.head)
  const usable = head && !head.detail.imported ? branch : undefined
  const open = useFolderDialog((dialog) => dialog.open)
  useCommands([
    {
      title: 'Use this branch: apply, git branch or patch',
      icon: Check,
      when: () => usable !== undefined && !isActive(usable),
      run: () => usable && openUseThis(usable.id),
    },
    {
      title: 'Update this branch from the folder',
      icon: FolderSync,
      when: () => usable !== undefined && run.project !== null,
      run: () => usable && openUpdate(usable.id),
    },
  ])
  useEffect(() => (run.id ? closeFolderDialog : undefined), [run.id])
  return (
    <>
      {usable && run.project !== null && <Drift branch={usable.id} label={usable.label} />}
      <Boundary>{open && <FolderDialog {...open} run={run} />}</Boundary>
    </>
  )
}

function Drift({ branch, label }: { branch: BranchId; label: string }) {
  const { data, error, refetch } = useApi('operations', 'GET /branches/:branch/drift', { params: { branch } })
  // Nothing tells of an edit made in an editor, but the user has to leave this window to make it.
  useEffect(() => {
    const look = () => void refetch({ cancelRefetch: false })
    if (branch) look()
    window.addEventListener('focus', look)
    return () => window.removeEventListener('focus', look)
  }, [branch, refetch])

  if (error)
    return (
      <Trouble title="The folder cannot be read">
        <ErrorNote error={error} onRetry={refetch} />
      </Trouble>
    )
  if (!data) return null
  return (
    <>
      {data.interrupted && <Trouble title="An apply was cut short">{data.interrupted.message}</Trouble>}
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

function Trouble({ title, children }: { title: string; children: ReactNode }) {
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

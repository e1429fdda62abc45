import type { Branch, BranchId } from '@anabranch/core'
import { headline } from '@anabranch/core'
import { X } from 'lucide-react'
import { useState } from 'react'
import { useApi } from '../data/queries.ts'
import { useBranch, useRun } from '../state/open-run.ts'
import { closeOverlay } from '../state/overlay.ts'
import { IconButton } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Loading } from '../ui/states.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { ApplyPane } from './ApplyPane.tsx'
import { GitPane } from './GitPane.tsx'
import { NewFolderPane } from './NewFolderPane.tsx'
import { PatchPane } from './PatchPane.tsx'
import { UpdatePane } from './UpdatePane.tsx'

const DESTINATIONS = {
  apply: { label: 'Apply to the folder', Pane: ApplyPane },
  git: { label: 'Git branch', Pane: GitPane },
  patch: { label: 'Patch', Pane: PatchPane },
  copy: { label: 'New folder', Pane: NewFolderPane },
}

type Destination = keyof typeof DESTINATIONS

/** The tabs come after the dialog has placed the focus. */
const focusOpenTab = (element: HTMLElement | null) =>
  element?.querySelector<HTMLElement>('[role=tab][aria-selected=true]')?.focus()

/** It opens on the git branch where the agent has made commits. */
function Destinations({ branch }: { branch: Branch }) {
  const hasFolder = useRun()?.project !== null
  const { data: commits, error } = useApi('fresh', 'GET /steps/:step/own-commits', {
    params: { step: branch.head },
  })
  const [chosen, choose] = useState<Destination>()
  if (!chosen && (commits || error)) choose(!hasFolder ? 'copy' : commits?.count ? 'git' : 'apply')
  if (!chosen) return <Loading />
  const destinations: Destination[] = hasFolder ? ['apply', 'git', 'patch', 'copy'] : ['copy', 'patch']
  const { Pane } = DESTINATIONS[chosen]
  return (
    <div className="contents" ref={focusOpenTab}>
      <Tabs<Destination>
        label="Ways to use it"
        tabs={destinations.map((value) => ({ value, label: DESTINATIONS[value].label }))}
        value={chosen}
        onChange={choose}
      >
        <Pane branch={branch} />
      </Tabs>
    </div>
  )
}

export function FolderDialog(props: { kind: 'use' | 'update'; branch: BranchId }) {
  const branch = useBranch(props.branch)
  if (!branch) return null
  const name = `“${headline(branch.label)}”`
  const title = props.kind === 'use' ? `Use ${name}` : `Update ${name}`
  return (
    <Dialog bare size="large" title={title} onClose={closeOverlay}>
      <p aria-hidden dir="auto" className="px-4 pt-3.5 pr-12 text-lg font-semibold wrap-anywhere">
        {title}
      </p>
      {props.kind === 'update' ? <UpdatePane branch={branch} /> : <Destinations branch={branch} />}
      <IconButton icon={X} label="Close" className="absolute top-3 right-3" onClick={closeOverlay} />
    </Dialog>
  )
}

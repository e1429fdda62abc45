import type { BranchId } from '@anabranch/core'
import { headline } from '@anabranch/core'
import { X } from 'lucide-react'
import { useState } from 'react'
import { useBranch, useRun } from '../state/open-run.ts'
import { closeOverlay } from '../state/overlay.ts'
import { IconButton } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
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

export function FolderDialog(props: { kind: 'use' | 'update'; branch: BranchId }) {
  const branch = useBranch(props.branch)
  const destinations: [Destination, ...Destination[]] =
    useRun()?.project === null ? ['copy', 'patch'] : ['apply', 'git', 'patch', 'copy']
  const [destination, setDestination] = useState(destinations[0])
  if (!branch) return null
  const name = `“${headline(branch.label)}”`
  const title = props.kind === 'use' ? `Use ${name}` : `Update ${name}`
  const { Pane } = DESTINATIONS[destination]
  return (
    <Dialog bare size="large" title={title} onClose={closeOverlay}>
      <p aria-hidden dir="auto" className="px-4 pt-3.5 pr-12 text-lg font-semibold wrap-anywhere">
        {title}
      </p>
      {props.kind === 'update' ? (
        <UpdatePane branch={branch} />
      ) : (
        <Tabs<Destination>
          label="Ways to use it"
          tabs={destinations.map((value) => ({ value, label: DESTINATIONS[value].label }))}
          value={destination}
          onChange={setDestination}
        >
          <Pane branch={branch} />
        </Tabs>
      )}
      <IconButton icon={X} label="Close" className="absolute top-3 right-3" onClick={closeOverlay} />
    </Dialog>
  )
}

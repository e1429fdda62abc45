import type { Branch } from '@anabranch/core'
import { Wallet } from 'lucide-react'
import { useState } from 'react'
import { Boundary } from '../ui/Boundary.tsx'
import { Button } from '../ui/Button.tsx'
import { lazilyWithField } from '../ui/lazily.tsx'

const RaiseDialog = lazilyWithField('RaiseDialog', () => import('./RaiseDialog.tsx'))

/** For a branch that reached a budget. It replaces the error's hint, which names a CLI command. */
export function RaiseBudget({ branch }: { branch: Branch }) {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button size="small" icon={Wallet} onClick={() => setOpen(true)}>
        Raise budget
      </Button>
      <Boundary>{open && <RaiseDialog branch={branch} onClose={() => setOpen(false)} />}</Boundary>
    </>
  )
}

import { FolderOpen, SquareTerminal, Upload } from 'lucide-react'
import { useEffect } from 'react'
import { onSelection } from '../app/command-scopes.ts'
import { type Command, useCommands } from '../app/commands.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'
import { askForCommand, chooseFiles, closeHandsOn, openInEditor, useHandsOn } from './actions.ts'

const ExecDialog = lazily('ExecDialog', () => import('./ExecDialog.tsx'))
const OpenDialog = lazily('OpenDialog', () => import('./OpenDialog.tsx'))

const COMMANDS: Command[] = [
  {
    title: 'Run my command on the selected step',
    keys: '!',
    icon: SquareTerminal,
    ...onSelection(({ step, branch, following }) => askForCommand([following ? branch.id : step.id])),
  },
  {
    title: 'Open the branch in my editor',
    icon: FolderOpen,
    ...onSelection(({ branch }) => openInEditor(branch)),
  },
  { title: 'Add files to the branch', icon: Upload, ...onSelection(({ branch }) => chooseFiles(branch)) },
]

export function HandsOnLayer() {
  useCommands(COMMANDS)
  useEffect(() => closeHandsOn, [])
  const request = useHandsOn()
  return (
    <Boundary>
      {request?.kind === 'exec' && <ExecDialog steps={request.steps} />}
      {request?.kind === 'open' && <OpenDialog branch={request.branch} />}
    </Boundary>
  )
}

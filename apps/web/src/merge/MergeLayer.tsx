import { Redo2, Undo2 } from 'lucide-react'
import { useEffect } from 'react'
import { useCommands } from '../app/commands.ts'
import { useView } from '../app/view.ts'
import { attempt } from '../data/action.ts'
import { Boundary } from '../ui/Boundary.tsx'
import { lazily } from '../ui/lazily.tsx'
import { turnOver } from './operations.ts'
import { closeMergeReview, useMergeReview } from './review.ts'

const MergeDialog = lazily('MergeDialog', () => import('./MergeDialog.tsx'))

/** The merge dialogs and commands of the open run. */
export function MergeLayer() {
  const run = useView((view) => view.run)
  const request = useMergeReview((review) => review.request)
  const turn = (verb: 'undo' | 'redo') => () => run && attempt(() => turnOver(verb, run))
  useCommands([
    { title: 'Undo', keys: 'Mod+Z', icon: Undo2, run: turn('undo') },
    { title: 'Redo', keys: 'Mod+Shift+Z', icon: Redo2, run: turn('redo') },
  ])
  useEffect(() => (run ? closeMergeReview : undefined), [run])
  return <Boundary>{request && <MergeDialog request={request} />}</Boundary>
}

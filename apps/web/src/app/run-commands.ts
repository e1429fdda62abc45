import {
  CircleAlert,
  Columns3,
  GitFork,
  GitMerge,
  Link,
  MessageSquare,
  Play,
  RotateCcw,
  SlidersHorizontal,
  Square,
  SquareCheck,
} from 'lucide-react'
import { composeAtTip, focusComposer } from '../composer/focus.ts'
import { canStop, resumeBranch, retryBranch, stopAll, stopBranch } from '../data/branch-actions.ts'
import { copyLinkTo } from '../organize/actions.ts'
import { showToast } from '../ui/toasts.ts'
import { onRun, onSelection } from './command-scopes.ts'
import { type Command, useCommands } from './commands.ts'
import { compareMarked, mergeMarked } from './marks.ts'
import { selectNextNeedingYou } from './needs-you.ts'
import { openOverlay } from './overlay.ts'
import { closeCompare, isComparing, setMarked, toggleMark } from './view.ts'

const COMMANDS: Command[] = [
  {
    title: 'Fork after the selected step',
    keys: 'F',
    icon: GitFork,
    ...onSelection(() => focusComposer({ mode: 'fork' })),
  },
  {
    title: 'Write to the branch',
    keys: 'W',
    icon: MessageSquare,
    ...onSelection(({ branch }) => composeAtTip(branch, { mode: 'send' })),
  },
  {
    title: 'Retry the branch',
    keys: 'R',
    icon: RotateCcw,
    ...onSelection(({ branch }) => retryBranch(branch)),
  },
  {
    title: 'Mark the branch',
    keys: 'X',
    icon: SquareCheck,
    ...onSelection(({ branch }) => toggleMark(branch.id)),
  },
  { title: 'Compare branches', keys: 'C', icon: Columns3, ...onSelection(compareMarked) },
  { title: 'Merge branches', keys: 'M', icon: GitMerge, ...onSelection(mergeMarked) },
  { title: 'Next branch that needs you', keys: 'N', icon: CircleAlert, run: selectNextNeedingYou },
  {
    title: 'Stop the branch',
    keys: 'Mod+.',
    icon: Square,
    whileTyping: true,
    ...onSelection(({ branch }) =>
      canStop(branch) ? stopBranch(branch) : showToast(`${branch.label} is not running.`),
    ),
  },
  {
    title: 'Stop every branch',
    icon: Square,
    ...onRun(stopAll, (run) => run.running > 0),
  },
  {
    title: 'Resume the branch',
    icon: Play,
    ...onSelection(
      ({ branch }) => resumeBranch(branch),
      ({ branch }) => branch.status === 'stopped' || branch.status === 'interrupted',
    ),
  },
  { title: 'Copy a link to the step', icon: Link, ...onSelection(({ step }) => copyLinkTo(step)) },
  {
    title: 'Change the budget, check or network',
    icon: SlidersHorizontal,
    ...onRun((run) => openOverlay({ kind: 'options', run })),
  },
  {
    title: 'Leave the comparison, or clear the marks',
    keys: 'Escape',
    unlisted: true,
    run: () => (isComparing() ? closeCompare() : setMarked([])),
  },
]

export const useRunCommands = () => useCommands(COMMANDS)

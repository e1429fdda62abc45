import { hasFiles, isActive } from '@anabranch/core'
import {
  Check,
  CircleAlert,
  Columns3,
  FolderOpen,
  FolderSync,
  GitFork,
  GitMerge,
  Link,
  MessageSquare,
  Play,
  RotateCcw,
  SlidersHorizontal,
  Square,
  SquareCheck,
  SquareTerminal,
  Upload,
  UserRoundPlus,
} from 'lucide-react'
import { chooseFiles } from '../editor/add-files.ts'
import { copyLinkTo } from '../manage/actions.ts'
import { canStop, resumeBranch, retryBranch, stopAll, stopBranch } from '../state/branch-actions.ts'
import { onRun, onSelection } from '../state/command-scopes.ts'
import { type Command, useCommands } from '../state/commands.ts'
import { composeAtTip, focusComposer } from '../state/composer-request.ts'
import { compareMarked, mergeMarked } from '../state/marks.ts'
import { currentGraph } from '../state/open-run.ts'
import { askForCommand, openInEditor, openOverlay, openUpdate, openUseThis } from '../state/overlay.ts'
import { currentSelection, type Selection, selectedId } from '../state/selection.ts'
import { closeCompare, isComparing, setMarked, toggleMark } from '../state/view.ts'
import { showToast } from '../ui/toasts.ts'
import { selectNextNeedingYou } from './needs-you.ts'

function headHasFiles({ branch }: Selection) {
  const head = currentGraph()?.steps.get(branch.head)
  return !head || hasFiles(head)
}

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
    spends: true,
    ...onSelection(({ branch }) =>
      isActive(branch)
        ? showToast(`${branch.label} is still at work.`, { hint: 'Stop it first, or fork one of its steps.' })
        : retryBranch(branch),
    ),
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
    title: 'Use this branch: apply, git branch or patch',
    icon: Check,
    ...onSelection(
      ({ branch }) => openUseThis(branch.id),
      (selection) => headHasFiles(selection) && !isActive(selection.branch),
    ),
  },
  {
    title: 'Update this branch from the folder',
    icon: FolderSync,
    ...onSelection(
      ({ branch }) => openUpdate(branch.id),
      (selection) => headHasFiles(selection) && currentGraph()?.run.project !== null,
    ),
  },
  {
    title: 'Run my command on the selected step',
    keys: '!',
    icon: SquareTerminal,
    ...onSelection((selection) => askForCommand([selectedId(selection)])),
  },
  {
    title: 'Open the branch in my editor',
    icon: FolderOpen,
    ...onSelection(({ branch }) => openInEditor(branch)),
  },
  { title: 'Add files to the branch', icon: Upload, ...onSelection(({ branch }) => chooseFiles(branch)) },
  {
    title: 'Onboard fresh agents for a list of tasks',
    icon: UserRoundPlus,
    when: () => currentGraph()?.run.scripted === false && currentSelection() !== undefined,
    run() {
      const from = currentSelection()
      if (from) openOverlay({ kind: 'onboard', ...from })
    },
  },
  {
    title: 'Leave the comparison, or clear the marks',
    keys: 'Escape',
    unlisted: true,
    run: () => (isComparing() ? closeCompare() : setMarked([])),
  },
]

export const useRunCommands = () => useCommands(COMMANDS)

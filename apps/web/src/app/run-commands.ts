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
import { focusComposer } from '../composer/focus.ts'
import { attempt } from '../data/action.ts'
import { currentGraph } from '../data/graph.ts'
import {
  canStop,
  compareMarked,
  composeAtTip,
  copyLinkTo,
  mergeMarked,
  resumeBranch,
  retryBranch,
  selectNextNeedingYou,
  stopAll,
  stopBranch,
} from '../graph/branch-actions.ts'
import { showToast } from '../ui/toasts.ts'
import { type Command, useCommands } from './commands.ts'
import { openOverlay } from './overlay.ts'
import { currentSelection, type Selection } from './selection.ts'
import { closeCompare, setMarked, toggleMark, useView } from './view.ts'

const isComparing = () => useView.getState().compare.length > 0

/** The `when` and `run` of a command that acts on what is selected in the graph. */
export function onSelection(
  act: (selection: Selection) => unknown,
  applies: (selection: Selection) => boolean = () => true,
): Pick<Command, 'when' | 'run'> {
  return {
    when() {
      const selection = currentSelection()
      return !isComparing() && selection !== undefined && applies(selection)
    },
    run() {
      const selection = currentSelection()
      if (selection) attempt(async () => act(selection))
    },
  }
}

function openOptions(): void {
  const run = currentGraph()?.run
  if (run) openOverlay({ kind: 'options', run })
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
    when: () => Boolean(currentGraph()?.run.running),
    run: () => attempt(stopAll),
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
  { title: 'Change the budget, check or network', icon: SlidersHorizontal, run: openOptions },
  {
    title: 'Leave the comparison, or clear the marks',
    keys: 'Escape',
    unlisted: true,
    run: () => (isComparing() ? closeCompare() : setMarked([])),
  },
]

export const useRunCommands = () => useCommands(COMMANDS)

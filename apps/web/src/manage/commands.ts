import { Archive, ArchiveRestore, Bookmark, Pencil, Trash2 } from 'lucide-react'
import { onRun, onSelection } from '../state/command-scopes.ts'
import { type Command, useCommands } from '../state/commands.ts'
import { markedBranches } from '../state/marks.ts'
import { shownBranches } from '../state/open-run.ts'
import { openOverlay } from '../state/overlay.ts'
import { setArchived, setRunArchived, toggleBookmark } from './actions.ts'

const failedBranches = () => shownBranches().filter((branch) => branch.result?.verdict === 'failed')

const COMMANDS: Command[] = [
  {
    title: 'Bookmark the step',
    keys: 'B',
    icon: Bookmark,
    ...onSelection(({ step }) => toggleBookmark(step)),
  },
  {
    title: 'Rename the step',
    keys: 'F2',
    icon: Pencil,
    ...onSelection(({ step }) => openOverlay({ kind: 'rename-step', step })),
  },
  {
    title: 'Rename the branch',
    icon: Pencil,
    ...onSelection(({ branch }) => openOverlay({ kind: 'rename-branch', branch })),
  },
  {
    title: 'Archive the branch',
    icon: Archive,
    ...onSelection(
      ({ branch }) => setArchived([branch], true),
      ({ branch }) => !branch.archived,
    ),
  },
  {
    title: 'Archive the marked branches',
    icon: Archive,
    ...onRun(
      () => setArchived(markedBranches(), true),
      () => markedBranches().length > 0,
    ),
  },
  {
    title: 'Archive the failed branches',
    icon: Archive,
    ...onRun(
      () => setArchived(failedBranches(), true),
      () => failedBranches().length > 0,
    ),
  },
  {
    title: 'Delete the branch',
    icon: Trash2,
    ...onSelection(({ branch }) => openOverlay({ kind: 'delete-branch', branch })),
  },
  { title: 'Rename the run', icon: Pencil, ...onRun((run) => openOverlay({ kind: 'rename-run', run })) },
  {
    title: 'Archive the run',
    icon: Archive,
    ...onRun(
      (run) => setRunArchived(run, true),
      (run) => !run.archived,
    ),
  },
  {
    title: 'Restore the run',
    icon: ArchiveRestore,
    ...onRun(
      (run) => setRunArchived(run, false),
      (run) => run.archived,
    ),
  },
  { title: 'Delete the run', icon: Trash2, ...onRun((run) => openOverlay({ kind: 'delete-run', run })) },
]

export const useManageCommands = () => useCommands(COMMANDS)

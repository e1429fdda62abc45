import {
  AnabranchError,
  type FolderConflict,
  type FolderMerge,
  type FolderMergeRequest,
  type FolderSide,
  type Hash,
  type ObjectStore,
} from '@anabranch/core'
import type { Conflict, Hunk, TreeMerge } from '@anabranch/merge'
import { hashBytes } from '@anabranch/store/codec'
import type { Obstacle } from '@anabranch/workspace'
import { describeTrees } from '../inspect/changes.ts'

// What an apply, a git branch and an update share: a merge of two sides, `folder` and `branch`.

const MOST_HUNKS = 5
const HUNK_CHARACTERS = 2000

export function listPaths(paths: readonly string[], most = 10): string {
  const rest = paths.length > most ? ` and ${paths.length - most} more` : ''
  return paths.slice(0, most).join(', ') + rest
}

function reasonFor({ kind, sides }: Conflict, place: string): string {
  const isGone = sides.some(({ side, entry }) => side === 'folder' && !entry)
  switch (kind) {
    case 'content':
      return `The branch changed lines that are different in ${place}.`
    case 'add-add':
      return `The branch added it, and ${place} has another file of that name.`
    case 'edit-delete':
    case 'rename-delete':
      return isGone
        ? `The branch changed it, and ${place} does not have it.`
        : `The branch deleted it, and it has changed in ${place}.`
    case 'rename-rename':
      return `The branch moved it, and it has moved elsewhere in ${place}.`
    case 'file-directory':
      return 'It is a file on one side and a directory on the other.'
    default:
      return `The branch and ${place} changed it in ways that cannot be merged by line.`
  }
}

function sideOf({ base, sides }: Hunk, wanted: FolderSide): string {
  const text = sides.find(({ side }) => side === wanted)?.text ?? base
  return text.length > HUNK_CHARACTERS ? `${text.slice(0, HUNK_CHARACTERS)}…` : text
}

export function viewConflict(conflict: Conflict, place = 'your folder'): FolderConflict {
  const hunks = (conflict.segments ?? []).filter((segment) => segment.kind === 'conflict')
  return {
    path: conflict.path,
    kind: conflict.kind,
    message: reasonFor(conflict, place),
    choosable: true,
    hunks: hunks
      .slice(0, MOST_HUNKS)
      .map((hunk) => ({ folder: sideOf(hunk, 'folder'), branch: sideOf(hunk, 'branch') })),
  }
}

const OBSTACLES: Record<Obstacle['kind'], (by: string | undefined) => string> = {
  'in-the-way': (by) => `${by} is in the way, and is ignored or could not be recorded. Move it away first.`,
  unrecorded: () => 'Its present content is not recorded: it is too large, unreadable or being written.',
  'left-out': () =>
    'The branch has something here that could not be recorded. In the branch, remove it, add it to .gitignore or make it recordable.',
  protected: () => "It lies in git's own folder or in the data folder, which are never written.",
  'read-only': () => 'You may not write in its directory.',
  submodule: (by) => `It belongs to the submodule ${by}. Apply to the folder, and commit it there.`,
}

export const viewObstacle = ({ path, kind, by }: Obstacle): FolderConflict => ({
  path,
  kind,
  message: OBSTACLES[kind](by),
  choosable: false,
  hunks: [],
})

interface Sides {
  readonly objects: ObjectStore
  /** The tree that is merged into. */
  readonly from: Hash
  readonly merge: TreeMerge
  readonly obstacles?: readonly Obstacle[]
  /** The part of the merge that was chosen. */
  readonly chosen?: TreeMerge
  /** What to call the side that is not the branch. */
  readonly place?: string
}

/** The merge as a preview. It is refused if `expect` names another outcome. */
export async function previewMerge(
  { objects, from, merge, chosen = merge, obstacles = [], place }: Sides,
  { expect, linesOf }: FolderMergeRequest,
): Promise<Omit<FolderMerge, 'folder' | 'warnings'>> {
  const changes = merge.changes.map(({ path, after }) => [path, after?.type, after?.hash])
  const disputes = [...merge.conflicts, ...merge.resolved].map(({ fingerprint }) => fingerprint)
  const outcome = hashBytes(JSON.stringify([changes, disputes]))
  if (expect !== undefined && expect !== outcome) {
    throw new AnabranchError('outcome-changed', 'The files have changed since this was previewed.', {
      hint: 'Nothing was written. Look at the preview again.',
      kind: 'conflict',
    })
  }
  const conflicts = [
    ...chosen.conflicts.map((conflict) => viewConflict(conflict, place)),
    ...obstacles.map(viewObstacle),
  ]
  return {
    state: conflicts.length > 0 ? 'conflict' : chosen.changes.length > 0 ? 'preview' : 'up-to-date',
    ...(await describeTrees(objects, from, chosen.draft, linesOf)),
    conflicts,
    settled: chosen.resolved.map(({ path }) => path),
    outcome,
  }
}

import { counted, type FolderSide, type Update } from '@anabranch/core'
import type { TreeMerge } from '@anabranch/merge'
import { listPaths, viewConflict } from './preview.ts'

const MOST_LISTED = 60
const MOST_QUOTED = 10

export const RECONCILE =
  'Reconcile the conflicts of the update above: edit those files so that both what the user changed and what you changed hold.'

function describeLoss(conflict: TreeMerge['resolved'][number], loser: FolderSide, quote: boolean): string {
  const { path, message, hunks } = viewConflict(conflict, "the user's folder")
  const lost = quote ? hunks.map((hunk) => `\n<dropped>\n${hunk[loser].trimEnd()}\n</dropped>`) : []
  return `${path}: ${message}${lost.join('')}`
}

/** All that a branch is told of an update. */
export function writeUpdateMessage(
  { changes, resolved }: TreeMerge,
  prefer: FolderSide | undefined,
  { from, kept: own, warnings }: Update,
): string {
  const [kept, loser] =
    prefer === 'branch' ? (['Your', 'folder'] as const) : (["The user's", 'branch'] as const)
  const body = [
    from
      ? `These commits of the git ref ${from.ref} were merged into your files: ${listPaths(from.subjects, MOST_LISTED)}.`
      : "The user's folder has changed since you last saw it, and its changes were merged into your files.",
    [
      "Git's state and ignored files, such as installed dependencies, are now the folder's, with your own changes to them kept.",
      own.commits > 0 &&
        `Git has your ${counted(own.commits, 'commit')} on top of the new base, so ids may have changed.`,
      ...warnings.map(({ message }) => message),
    ]
      .filter(Boolean)
      .join(' '),
    changes.length > 0
      ? `These files changed, so read them again before you rely on them: ${listPaths(
          changes.map(({ path }) => path),
          MOST_LISTED,
        )}.`
      : 'None of your tracked files changed.',
    resolved.length > 0 && `There were conflicts. ${kept} side was kept, and the other was dropped.`,
    ...resolved
      .slice(0, MOST_LISTED)
      .map((conflict, index) => describeLoss(conflict, loser, index < MOST_QUOTED)),
  ].filter(Boolean)
  // A file's name or text must not be able to end the block, and so pass for the user's words.
  return `<update>\n${body.join('\n\n').replace(/<(?=\/update)/gi, '&lt;')}\n</update>`
}

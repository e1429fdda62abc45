import type { Kept } from './api/index.ts'
import { counted } from './text.ts'

const some = (names: readonly string[]) =>
  names.slice(0, 5).join(', ') + (names.length > 5 ? ` and ${names.length - 5} more` : '')

/** What an update keeps of a branch's own, in words. Empty if there is nothing. */
export const describeKept = ({ commits, branches, stashes, ignored }: Kept) =>
  [
    commits > 0 && counted(commits, 'commit'),
    branches.length > 0 && `the git ${branches.length > 1 ? 'branches' : 'branch'} ${some(branches)}`,
    stashes > 0 && counted(stashes, 'stash', 'stashes'),
    ignored.length > 0 && `its own ${some(ignored)}`,
  ]
    .filter(Boolean)
    .join('; ')

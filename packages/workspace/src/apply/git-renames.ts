import { join } from 'node:path'
import { ifVisible, statOf } from '../disk/entries.ts'
import { gitContext, listWithGit, splitAtNul } from '../project/git.ts'
import type { Variables } from '../shell/variables.ts'
import type { GitTarget } from './git-target.ts'

// A merge guesses renames from likeness, and sibling packages are full of files that are alike.
// Git knows better: a guess that it contradicts would send an edit to a file that nobody meant.

const MOST_RENAMES_IN_A_ROW = 10

/** The renames in the commits before HEAD that removed any of these paths, newest first. */
async function renamesOf(git: GitTarget, paths: readonly string[]) {
  const lines = [git.head, '--', ...paths.filter((path) => !path.includes('\n'))]
  if (lines.length === 2) return []
  const log = ['log', '--stdin', '--format=%H', '--diff-filter=D', '--no-renames', '--no-follow']
  const commits = await git.text(['--literal-pathspecs', ...log, '--no-show-signature'], {
    input: `${lines.join('\n')}\n`,
  })
  if (commits === '') return []
  const diff = [
    'diff-tree',
    '--stdin',
    '-r',
    '-z',
    '-M',
    '--diff-filter=R',
    '--name-status',
    '--no-commit-id',
  ]
  const fields = splitAtNul(await git.text(diff, { input: `${commits}\n` }))
  return fields.flatMap((from, at) => (at % 3 === 1 ? [{ from, to: fields[at + 1] as string }] : []))
}

/** Where commits have moved files that HEAD lacks. A file that was never committed, or left the checkout, has no such place. */
export async function movedInHistory(
  git: GitTarget,
  missing: readonly string[],
  inHead: ReadonlySet<string>,
): Promise<Set<string>> {
  const moved = new Set<string>()
  let sought = new Set(git.head ? missing.map((path) => git.prefix + path) : [])
  for (let round = 0; round < MOST_RENAMES_IN_A_ROW && sought.size > 0; round++) {
    const next = new Set<string>()
    for (const { from, to } of await renamesOf(git, [...sought])) {
      if (!sought.delete(from) || !to.startsWith(git.prefix)) continue
      const path = to.slice(git.prefix.length)
      if (!inHead.has(path)) next.add(to)
      else if (ifVisible(() => statOf(join(git.repository.workTree, to)))) moved.add(path)
    }
    sought = next
  }
  return moved
}

/** Whether two paths of a project are separate files in its HEAD, as when a sparse checkout swaps one for the other. */
export function separateInGit(project: string, variables: Variables) {
  let committed: Promise<Set<string>> | undefined
  async function list() {
    if (!(await gitContext(project, variables)).repository) return new Set<string>()
    return new Set(await listWithGit(project, ['ls-tree', '-r', '-z', '--name-only', 'HEAD'], variables))
  }
  return async (one: string, other: string) => {
    committed ??= list()
    const paths = await committed
    return paths.has(one) && paths.has(other)
  }
}

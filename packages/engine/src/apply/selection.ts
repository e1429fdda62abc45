import { posix } from 'node:path'
import { AnabranchError, counted, type Hash, type ObjectStore, type Selection } from '@anabranch/core'
import type { TreeMerge } from '@anabranch/merge'
import {
  ancestorsOf,
  changedFiles,
  describeChanges,
  editTree,
  type FileDiff,
  type FileEntry,
  type TreeEdit,
} from '@anabranch/trees'
import { takeHunks } from '../inspect/take-hunks.ts'

function withHunks(objects: ObjectStore, file: FileDiff, numbers: ReadonlySet<number>): FileEntry | null {
  const { path, before, after, hunks } = file
  const missing = [...numbers].find((number) => number > hunks.length)
  if (missing !== undefined) {
    throw new AnabranchError(
      'unknown-hunk',
      `${path} has ${counted(hunks.length, 'hunk')}, so there is no hunk ${missing}.`,
      {
        hint: 'See their numbers with --dry-run --hunks, or name the whole file.',
        kind: 'not-found',
      },
    )
  }
  if (!before || !after || numbers.size === hunks.length) return after
  const chosen = hunks.filter((_, index) => numbers.has(index + 1))
  return takeHunks(objects, before, after, chosen)
}

/** The part of a merge into `from` that `only` names, and the files that have more to come. Either name of a moved file picks it. */
export async function choose(
  objects: ObjectStore,
  from: Hash,
  merge: TreeMerge,
  only: readonly Selection[] | undefined,
  others: readonly { path: string }[] = [],
) {
  if (!only) return { chosen: merge, remaining: [], isChosen: () => true }
  const picks = only.map(({ path, hunks }) => ({ path: posix.normalize(path).replace(/\/$/, ''), hunks }))
  const byPath = new Map<string, typeof picks>()
  for (const pick of picks) byPath.set(pick.path, [...(byPath.get(pick.path) ?? []), pick])
  const unused = new Set(picks)
  function picksOf(...paths: string[]) {
    const found = paths.flatMap((path) => [
      ...(byPath.get(path) ?? []),
      ...['.', ...ancestorsOf(path)].flatMap(
        (above) => byPath.get(above)?.filter(({ hunks }) => !hunks) ?? [],
      ),
    ])
    for (const pick of found) unused.delete(pick)
    return found
  }
  const isChosen = ({ path }: { path: string }) => picksOf(path).length > 0

  const edits: TreeEdit[] = []
  for (const file of await describeChanges(objects, from, merge.draft, { hunks: false })) {
    const { path, oldPath } = file
    const found = picksOf(path, oldPath ?? path)
    if (found.length === 0) continue
    if (oldPath !== null) edits.unshift([oldPath, null])
    if (found.some(({ hunks }) => !hunks)) edits.push([path, file.after])
    else {
      const [lined = file] = await describeChanges(objects, from, merge.draft, { path })
      edits.push([path, withHunks(objects, lined, new Set(found.flatMap(({ hunks }) => hunks ?? [])))])
    }
  }
  const [conflicts, resolved] = [merge.conflicts.filter(isChosen), merge.resolved.filter(isChosen)]
  const unchosen = [...merge.conflicts, ...merge.resolved, ...others].filter((each) => !isChosen(each))
  for (const { path } of unused) {
    throw new AnabranchError('unknown-path', `There is no change to ${JSON.stringify(path)} to bring.`, {
      hint: 'Give a path from the top of the project, as --dry-run lists it.',
      kind: 'not-found',
    })
  }
  const draft = editTree(objects, from, edits)
  const changes = await changedFiles(objects, from, draft)
  const rest = [...(await changedFiles(objects, draft, merge.draft)), ...unchosen]
  return {
    chosen: { ...merge, draft, tree: conflicts.length > 0 ? null : draft, changes, conflicts, resolved },
    remaining: [...new Set(rest.map(({ path }) => path))],
    isChosen,
  }
}

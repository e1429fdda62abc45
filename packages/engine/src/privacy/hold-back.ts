import { pace } from '@anabranch/concurrency'
import type { Hash, HeldBack, IgnoredRequest, ObjectStore, RunRecord } from '@anabranch/core'
import { changedFiles, editTree, type FileChange, type FileEntry } from '@anabranch/trees'
import type { PrivacyDeps } from './privacy.ts'
import { MAX_SEARCH_BYTES, type PrivateFiles, privateFilesOf } from './private-files.ts'
import { decode, indexPrivateText } from './private-text.ts'

export interface Shareable {
  /** The two trees, without the files that are held back. */
  readonly from: Hash
  readonly to: Hash
  readonly heldBack: HeldBack[]
  /** The notes that were given, without the text of ignored files. */
  readonly notes: readonly string[]
}

interface Change {
  /** Stage them. */
  readonly objects: ObjectStore
  readonly from: Hash
  readonly to: Hash
  /** Texts that go out with the change, such as a commit's message. */
  readonly notes?: readonly string[]
}

/** A change as it may enter a commit or a patch: without the project's ignored files, and copies of them. */
export async function holdBackPrivate(
  deps: PrivacyDeps,
  run: RunRecord,
  change: Change,
  request: IgnoredRequest,
) {
  return withoutPrivate(await privateFilesOf(deps, run, request, change.objects), change)
}

export async function withoutPrivate(
  files: PrivateFiles,
  { objects, from, to, notes = [] }: Change,
): Promise<Shareable> {
  if (files.isEmpty) return { from, to, heldBack: [], notes }
  const text = await indexPrivateText(files.sources)
  const ignoredPathOf = files.ignoredPathIn(to)

  function sourcesOf(entry: FileEntry | null): string[] {
    const original = entry && files.originalOf(entry)
    if (original) return [original]
    const isSearched = entry && entry.size <= MAX_SEARCH_BYTES && !text.isEmpty()
    return isSearched ? text.copiedInto(decode(objects.read(entry.hash))) : []
  }

  // A patch shows the lines that it removes too.
  const sourcesIn = ({ path, before, after }: FileChange) => [
    ...sourcesOf(after),
    ...sourcesOf(before),
    ...text.copiedInto(path),
  ]

  const held: FileChange[] = []
  const heldBack = new Map<string, HeldBack>()
  const suspects: FileChange[] = []
  for (const change of await changedFiles(objects, from, to)) {
    await pace()
    if (files.isIncluded(change.path)) continue
    const path = ignoredPathOf(change.path)
    if (path !== undefined) {
      held.push(change)
      heldBack.set(path, { path, source: path })
    } else if (sourcesIn(change).length > 0) suspects.push(change)
  }

  // This reads the whole project, so it waits for a reason.
  if (suspects.length > 0 || notes.some(text.isIn)) await files.allowTracked(text)
  for (const change of suspects) {
    await pace()
    const [source] = sourcesIn(change)
    if (source === undefined) continue
    held.push(change)
    heldBack.set(change.path, { path: change.path, source })
  }

  const without = (tree: Hash, side: 'before' | 'after') =>
    editTree(
      objects,
      tree,
      held.filter((change) => change[side]).map(({ path }) => [path, null]),
    )
  return {
    from: without(from, 'before'),
    to: without(to, 'after'),
    heldBack: [...heldBack.values()],
    notes: notes.map(text.redact),
  }
}

import { appendFileSync, mkdirSync, rmSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { forEachLimited, pace } from '@anabranch/concurrency'
import { AnabranchError, type ObjectStore } from '@anabranch/core'
import { ancestorsOf, below, type FileChange, hashBytes, parentOf } from '@anabranch/trees'
import { jsonAt, namesIn, realPathOf, statOf, syncToDisk, writeDurably } from '../disk/entries.ts'
import { lookAt, statIfMatches } from '../disk/look.ts'
import type { FolderPlan, Modes } from './plan.ts'
import { pruneAbove, swapFile } from './swap.ts'

// A write to the user's folder happens whole or is taken back. Its journal is on disk before the first
// file is touched, and stays until the caller has recorded the write.

interface Journal extends Pick<FolderPlan, 'root' | 'changes' | 'modes'> {
  /** The caller's name for the write, by which it can tell whether it was recorded. */
  readonly id: string
}

interface Interruption {
  readonly root: string
  /** Files that were edited by hand meanwhile, and were left as they are. */
  readonly edited: readonly string[]
}

interface DataFolder {
  readonly objects: ObjectStore
  readonly home: string
}

const AT_ONCE = 8

const journalsIn = (home: string) => join(home, 'applying')
const journalFile = (home: string, id: string) => join(journalsIn(home), `${id}.json`)
/** One byte for each removal begun, since a missing file does not tell who removed it. */
const tallyFile = (home: string, id: string) => join(journalsIn(home), `${id}.removals`)
const spareName = (id: string, path: string) => `.anabranch-${hashBytes(Buffer.from(id + path)).slice(0, 20)}`
const removalsOf = (changes: readonly FileChange[]) => changes.filter(({ after }) => !after)

function discard(home: string, id: string) {
  rmSync(journalFile(home, id), { force: true })
  rmSync(tallyFile(home, id), { force: true })
}

interface Watcher {
  onRemoval?(): void
  onRefusal(change: FileChange): void
}

/** Removals go first, so that a file can take a directory's place and the reverse. */
async function swapAll(objects: ObjectStore, { id, root, changes, modes }: Journal, watcher: Watcher) {
  const modeOf = new Map(modes)
  const swap = async (change: FileChange) => {
    await pace()
    const details = { spare: spareName(id, change.path), mode: modeOf.get(change.path) }
    if (!(await swapFile(objects, root, { ...change, ...details }))) watcher.onRefusal(change)
  }
  for (const change of removalsOf(changes)) {
    watcher.onRemoval?.()
    await swap(change)
  }
  const arrivals = changes.filter(({ after }) => after)
  await forEachLimited(arrivals, AT_ONCE, swap)
  for (const { path } of removalsOf(changes)) {
    await pace()
    pruneAbove(root, path)
  }
  const directories = new Set(['', ...changes.flatMap(({ path }) => ancestorsOf(path))])
  await forEachLimited(directories, AT_ONCE, async (directory) => {
    if (lookAt(root, directory)?.isDirectory()) await syncToDisk(join(root, directory))
  })
}

/** Restores the files that are still as the write left them. One that was edited since is the user's. */
async function takeBack({ objects, home }: DataFolder, journal: Journal): Promise<Interruption> {
  const { id, root, changes } = journal
  const notBegun = new Set(removalsOf(changes).slice(statOf(tallyFile(home, id))?.size ?? 0))
  const reversed = changes
    .filter((change) => !notBegun.has(change))
    .map(({ path, before, after }) => ({ path, before: after, after: before }))
  for (const { path } of changes) {
    await pace()
    const spare = below(parentOf(path), spareName(id, path))
    if (lookAt(root, spare)) unlinkSync(join(root, spare))
  }
  const refused: FileChange[] = []
  await swapAll(objects, { ...journal, changes: reversed }, { onRefusal: (change) => refused.push(change) })
  const edited: string[] = []
  for (const { path, after } of refused) {
    if (after ? !(await statIfMatches(root, path, after)) : lookAt(root, path)?.isFile()) edited.push(path)
  }
  discard(home, id)
  return { root, edited: edited.sort() }
}

function refuse({ path }: FileChange): never {
  throw new AnabranchError('folder-changed', `${path} changed while the folder was being written.`, {
    hint: 'What had been written was taken back. Try again.',
    kind: 'conflict',
  })
}

/**
 * Carries out a plan without obstacles, then calls `record`. If either fails, the folder is put back. `modes`
 * gives files the permissions that they once had. One write to a folder must run at a time.
 */
export async function writeFolder<T>(
  data: DataFolder,
  { root, changes, modes }: FolderPlan,
  write: { id: string; modes?: Modes; record(): T },
): Promise<T> {
  const { home, objects } = data
  const { id } = write
  const journal = { id, root, changes, modes }
  mkdirSync(journalsIn(home), { recursive: true })
  await writeDurably(journalFile(home, id), JSON.stringify(journal))
  let recorded: T
  try {
    const onRemoval = () => appendFileSync(tallyFile(home, id), '.')
    await swapAll(objects, { ...journal, modes: write.modes ?? [] }, { onRemoval, onRefusal: refuse })
    recorded = write.record()
  } catch (error) {
    await takeBack(data, journal)
    throw error
  }
  discard(home, id)
  return recorded
}

/** Takes back the writes that were cut short, in one project or in all. */
export async function* recoverWrites(
  data: DataFolder,
  wasRecorded: (id: string) => boolean,
  project?: string,
): AsyncGenerator<Interruption> {
  for (const name of namesIn(journalsIn(data.home)).filter((name) => name.endsWith('.json'))) {
    const journal = jsonAt<Journal>(join(journalsIn(data.home), name))
    if (!journal || (project !== undefined && realPathOf(project) !== journal.root)) continue
    if (wasRecorded(journal.id) || realPathOf(journal.root) !== journal.root) discard(data.home, journal.id)
    else yield await takeBack(data, journal)
  }
}

import { buffer } from 'node:stream/consumers'
import { AnabranchError, counted, type Hash, type ObjectStore } from '@anabranch/core'
import { asStream, isLarge } from '../tree/chunks.ts'
import { leftOutOf, whyLeftOut } from '../tree/left-out.ts'
import type { FileChange } from '../tree/read.ts'
import { changedFiles, pairFiles } from './changes.ts'
import { sizeOf } from './describe.ts'
import { formatLargeFile } from './git-format.ts'
import { runDiffJob } from './jobs.ts'
import { inBatches } from './offload.ts'
import { findRenames } from './renames.ts'

const readsOf = ({ before, after }: FileChange) =>
  before?.hash === after?.hash && before?.type === after?.type ? [] : [before, after]

const hasLargeFile = (change: FileChange) => readsOf(change).some((entry) => entry && isLarge(entry))

function refuseLeftOut(objects: ObjectStore, changes: readonly FileChange[]) {
  const named = changes.flatMap((change) => {
    const entry = leftOutOf(change)
    return entry ? `${change.path} (${whyLeftOut(objects, entry)})` : []
  })
  if (named.length === 0) return
  const message = `A patch would lack ${counted(named.length, 'changed path')} that could not be recorded: ${named.join(', ')}.`
  throw new AnabranchError('left-out', message, {
    hint: 'In the branch, remove what it made there, add it to .gitignore or make it recordable.',
    kind: 'conflict',
  })
}

async function* formatChanges(
  objects: ObjectStore,
  changes: readonly FileChange[],
): AsyncGenerator<Uint8Array> {
  const pairs = pairFiles(changes, await findRenames(objects, changes))
  for (const batch of inBatches(
    pairs.filter((pair) => !hasLargeFile(pair)),
    sizeOf,
  )) {
    yield await runDiffJob(objects, batch.flatMap(readsOf), 'formatPatch', batch)
  }
  for (const pair of pairs.filter(hasLargeFile)) yield* formatLargeFile(objects, pair)
}

/**
 * A patch that `git apply` turns into exactly the second tree: a stream if a large file changed. It is refused
 * if a changed path was left out.
 */
export async function unifiedPatch(objects: ObjectStore, from: Hash, to: Hash) {
  const changes = await changedFiles(objects, from, to)
  refuseLeftOut(objects, changes)
  const parts = formatChanges(objects, changes)
  return changes.some(hasLargeFile) ? asStream(parts) : buffer(parts)
}

/** A patch for reading, in which large and left-out files are only named. */
export async function readablePatch(objects: ObjectStore, from: Hash, to: Hash): Promise<Uint8Array> {
  const changes = await changedFiles(objects, from, to)
  const isNamedOnly = ({ before, after }: FileChange) =>
    [before, after].some((entry) => entry && (entry.leftOut || isLarge(entry)))
  const names = changes
    .filter(isNamedOnly)
    .map(({ path, after }) =>
      Buffer.from(`${path} was ${after ? 'written' : 'deleted'}, and cannot be shown.\n`),
    )
  return Buffer.concat([
    await buffer(
      formatChanges(
        objects,
        changes.filter((change) => !isNamedOnly(change)),
      ),
    ),
    ...names,
  ])
}

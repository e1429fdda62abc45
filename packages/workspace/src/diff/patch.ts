import { AnabranchError, counted, formatBytes, type Hash, type ObjectStore } from '@anabranch/core'
import { isLarge } from '../tree/chunks.ts'
import { leftOutOf, whyLeftOut } from '../tree/left-out.ts'
import type { FileChange } from '../tree/read.ts'
import { changedFiles, type FilePair, pairFiles } from './changes.ts'
import { sizeOf } from './describe.ts'
import { formatLargeFile } from './git-format.ts'
import { runDiffJob } from './jobs.ts'
import { inBatches } from './offload.ts'
import { findRenames } from './renames.ts'

/** `git apply` refuses a larger patch. */
const MAX_PATCH_BYTES = 1023 * 1024 * 1024

const readsOf = ({ before, after }: FilePair) =>
  before?.hash === after?.hash && before?.type === after?.type ? [] : [before, after]

const hasLargeFile = (pair: FilePair) => readsOf(pair).some((entry) => entry && isLarge(entry))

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

async function gather(parts: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const held: Uint8Array[] = []
  let size = 0
  for await (const part of parts) {
    held.push(part)
    size += part.length
    if (size <= MAX_PATCH_BYTES) continue
    throw new AnabranchError(
      'patch-too-large',
      `The patch is over ${formatBytes(MAX_PATCH_BYTES)}, which git cannot apply.`,
      {
        hint: 'Apply the branch to the folder, or make a git branch of it.',
        kind: 'too-large',
      },
    )
  }
  return Buffer.concat(held)
}

/** A patch that `git apply` turns into exactly the second tree. It is refused if a changed path was left out. */
export async function unifiedPatch(objects: ObjectStore, from: Hash, to: Hash): Promise<Uint8Array> {
  const changes = await changedFiles(objects, from, to)
  refuseLeftOut(objects, changes)
  return gather(formatChanges(objects, changes))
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
    await gather(
      formatChanges(
        objects,
        changes.filter((change) => !isNamedOnly(change)),
      ),
    ),
    ...names,
  ])
}

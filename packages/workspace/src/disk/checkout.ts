import { mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { forEachLimited, pace } from '@anabranch/concurrency'
import {
  AnabranchError,
  type Hash,
  type ObjectReader,
  type ObjectStore,
  systemCode,
  toAnabranchError,
} from '@anabranch/core'
import {
  changedFiles,
  type FileChange,
  type FileEntry,
  inBatches,
  isLarge,
  parentOf,
  readChunks,
  walkFiles,
} from '@anabranch/trees'
import { newFileOptions, writeFailure, writeFiles } from './bulk.ts'
import { BULK_AT_ONCE, bulkPool, isBulk } from './bulk-pool.ts'
import { directoryMaker, ifPresent, openParents, removeAll, removeEmptyParents } from './entries.ts'
import type { PathSwap } from './path-swap.ts'
import { sparseFile } from './sparse.ts'

export type ListedFile = readonly [path: string, entry: FileEntry]

/** The files that changes start from, or lead to. */
export const listSide = (changes: readonly FileChange[], side: 'before' | 'after') =>
  changes.flatMap(({ path, [side]: entry }): ListedFile[] => (entry ? [[path, entry]] : []))

export async function listFiles(objects: ObjectReader, tree: Hash, prefix = ''): Promise<ListedFile[]> {
  const files: ListedFile[] = []
  for (const file of walkFiles(objects, tree, prefix)) {
    if (files.push(file) % 64 === 0) await pace()
  }
  return files
}

async function writeLarge(path: string, chunks: AsyncIterable<Uint8Array>, type: FileEntry['type']) {
  const file = sparseFile(path, newFileOptions(type))
  try {
    for await (const chunk of chunks) file.write(chunk)
  } finally {
    file.close()
  }
}

/** Writes files that are not there yet, but for left-out ones. Every directory is made before any symlink, so none is followed. */
export async function placeFiles(
  objects: ObjectStore,
  root: string,
  listed: readonly ListedFile[],
  swap?: PathSwap,
) {
  const recorded = listed.filter(([, entry]) => !entry.leftOut)
  const makeDirectory = directoryMaker(root)
  for (const [path] of recorded) {
    await pace()
    makeDirectory(parentOf(path))
  }
  for (const [path, { type, hash }] of recorded.filter(([, entry]) => isLarge(entry))) {
    await writeLarge(join(root, path), readChunks(objects, hash), type).catch((error) => {
      throw writeFailure(path, error)
    })
  }
  const files = recorded.filter(([, entry]) => !isLarge(entry))
  const job = (batch: readonly ListedFile[]) => ({
    root,
    swap,
    files: batch.map(([path, { type, hash }]) => ({ path, type, object: objects.readPrepared(hash) })),
  })
  if (isBulk(files.map(([, entry]) => entry.size))) {
    const batches = inBatches(files, ([, entry]) => entry.size)
    return forEachLimited(batches, BULK_AT_ONCE, async (batch) => {
      await pace()
      await bulkPool.run('writeFiles', job(batch))
    })
  }
  for (const file of files) {
    await pace()
    writeFiles(job([file]))
  }
}

/** Turns a directory that shows one tree into one that shows another, touching only what differs. */
export async function updateDirectory(
  objects: ObjectStore,
  root: string,
  from: Hash,
  to: Hash,
  swap?: PathSwap,
) {
  const changes = await changedFiles(objects, from, to)
  for (const { path, before, after } of changes) {
    await pace()
    if ((!before && after?.leftOut) || !openParents(root, path)) continue
    await removeAll(join(root, path))
    if (!after || after.leftOut) removeEmptyParents(root, path)
  }
  await placeFiles(objects, root, listSide(changes, 'after'), swap)
}

/** Writes a tree to a new or empty folder, and returns the paths that it left out. After a failure the folder is as it was. */
export async function checkoutTree(objects: ObjectStore, tree: Hash, folder: string): Promise<string[]> {
  const existing = ifPresent(() => statSync(folder))
  if (existing && !(existing.isDirectory() && readdirSync(folder).length === 0)) {
    throw new AnabranchError('folder-not-empty', `${folder} already exists and is not an empty folder.`, {
      hint: 'Name a new or empty folder.',
      kind: 'conflict',
    })
  }
  const files = await listFiles(objects, tree)
  const created = makeFolder(folder)
  try {
    await placeFiles(objects, folder, files)
    return files.flatMap(([path, { leftOut }]) => (leftOut ? path : []))
  } catch (error) {
    const written = created ? [created] : readdirSync(folder).map((name) => join(folder, name))
    for (const path of written) await removeAll(path)
    throw toAnabranchError(error)
  }
}

function makeFolder(folder: string): string | undefined {
  try {
    return mkdirSync(folder, { recursive: true })
  } catch (cause) {
    if (!['ENOTDIR', 'ENOENT', 'EEXIST'].includes(systemCode(cause) ?? '')) throw toAnabranchError(cause)
    throw new AnabranchError(
      'not-a-folder',
      `${folder} cannot be made, since part of its path is not a folder.`,
      {
        hint: 'Name a new or empty folder.',
        cause,
      },
    )
  }
}

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Hash, Notice, RunId } from '@anabranch/core'
import { ancestorsOf } from '@anabranch/trees'
import { type Context, newScratchFolder } from '../api/context.ts'
import { listFiles, placeFiles } from '../disk/checkout.ts'
import { copyAll, unreadableNotice } from '../disk/copy.ts'
import { isFileAt, removeAll, statOf } from '../disk/entries.ts'
import { ignoredFilesOf, type StoredOrigin, takeIgnored } from '../project/origin.ts'
import { type Stack, saveStack, syncFileSystem } from './stacks.ts'

interface BaseRequest {
  readonly name: string
  readonly origin: StoredOrigin
  readonly tree: Hash
  /** Where a command finds one of the user's git object folders. */
  objectsAt(folder: string): string
  /** Waits until the files are on disk. */
  readonly durable: boolean
}

/** Builds the bottom layers: the project's ignored files, and above them a tree with the pinned git state. */
export async function buildBase(
  context: Context,
  run: RunId,
  { name, origin, tree, objectsAt, durable }: BaseRequest,
  signal?: AbortSignal,
): Promise<{ stack: Stack; notices: Notice[] }> {
  const root = newScratchFolder(context)
  try {
    const notices = await takeIgnored(context, origin, signal)
    await placeFiles(context.objects, root, await listFiles(context.objects, tree))
    for (const { path, objectFolders } of origin.repositories) {
      // The tree wins where it has a file or a symlink in a repository's place.
      if (ancestorsOf(path).some((at) => isFileAt(join(root, at)))) continue
      const onUnreadable = () => notices.push(unreadableNotice(path))
      await copyAll(join(origin.pinned, path), join(root, path), { onUnreadable, signal })
      const info = join(root, path, 'objects/info')
      const lines = objectFolders.map((folder) => `${objectsAt(folder)}\n`)
      if (statOf(info)) writeFileSync(join(info, 'alternates'), lines.join(''))
    }
    if (durable) await syncFileSystem(root)
    const layers = [ignoredFilesOf(origin) ?? [], root]
      .flat()
      .map((root) => ({ root, opaque: [], flat: true }))
    const stack = { name, origin: origin.name, tree, layers }
    return { stack: await saveStack(context, run, stack), notices }
  } finally {
    await removeAll(root)
  }
}

import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Hash, Notice, RunId } from '@anabranch/core'
import { ancestorsOf, isFileIn, parentOf } from '@anabranch/trees'
import { type Context, withScratchFolder } from '../api/context.ts'
import { copyEntries, listEntries } from '../disk/copy-entries.ts'
import { directoryMaker, removeAll, statOf } from '../disk/entries.ts'
import { ignoredLayersOf, joinedFilesOf, type StoredOrigin, takeIgnored } from '../project/origin.ts'
import type { Layer } from './layered.ts'
import { type Stack, saveStack, syncFileSystem } from './stacks.ts'

export interface BaseRequest {
  readonly name: string
  readonly origin: StoredOrigin
  readonly tree: Hash
  /** Where a command finds one of the user's git object folders. */
  objectsAt(folder: string): string
  /** For a base that gets mounted, which is also made durable. */
  readonly mounted?: {
    whiteOut(path: string): Promise<void>
    /** The layers that show the tree above the ignored files. New ones go in the scratch folder. `git` holds git's state. */
    treeLayers(ignored: readonly Layer[], folder: string, git: string): Promise<Layer[]>
  }
}

/** The pinned repositories, as hard links. The tree wins where it has a file or a symlink in a repository's place. */
async function writeRepositories(
  { objects }: Context,
  { origin, tree, objectsAt }: BaseRequest,
  root: string,
) {
  const isFile = (path: string) => isFileIn(objects, tree, path)
  const repositories = origin.repositories.filter(({ path }) => !ancestorsOf(path).some(isFile))
  const { entries } = await listEntries(
    origin.pinned,
    repositories.map(({ path }) => path),
  )
  for (const [path, entry] of entries)
    if (entry.stats.isFile()) entries.set(path, { ...entry, linkTo: entry.place })
  const notices = await copyEntries(entries, root)
  for (const { path, objectFolders } of repositories) {
    const info = join(root, path, 'objects/info')
    await removeAll(join(info, 'alternates'))
    if (statOf(info))
      writeFileSync(
        join(info, 'alternates'),
        objectFolders.map((folder) => `${objectsAt(folder)}\n`).join(''),
      )
  }
  return notices
}

/** A mount does not read `opaque`, so a layer of whiteouts goes beneath each layer that has any. */
async function withWhiteouts(
  layers: readonly Layer[],
  folder: string,
  whiteOut: (path: string) => Promise<void>,
) {
  const all: Layer[] = []
  for (const layer of layers) {
    const root = join(folder, `removed-${all.length}`)
    if (layer.opaque.length > 0) {
      mkdirSync(root)
      all.push({ root, opaque: [] })
    }
    for (const path of layer.opaque) {
      directoryMaker(root)(parentOf(path))
      await whiteOut(join(root, path))
    }
    all.push(layer)
  }
  return all
}

/** Builds the bottom layers: the project's ignored files, a tree, and the pinned git state. */
export async function buildBase(
  context: Context,
  run: RunId,
  request: BaseRequest,
  signal?: AbortSignal,
): Promise<{ stack: Stack; notices: Notice[] }> {
  const { name, origin, tree, mounted } = request
  return withScratchFolder(context, async (folder) => {
    const notices = await takeIgnored(context, run, origin, signal)
    const joined = joinedFilesOf(origin)
    const ignored = statOf(joined) ? [{ root: joined, opaque: [] }] : ignoredLayersOf(context, origin)
    const git = { root: join(folder, 'git'), opaque: [] }
    notices.push(...(await writeRepositories(context, request, git.root)))
    const tracked = (await mounted?.treeLayers(ignored, folder, git.root)) ?? []
    const files = mounted
      ? [...(await withWhiteouts(ignored, folder, mounted.whiteOut)), ...tracked]
      : ignored
    signal?.throwIfAborted()
    if (mounted) await syncFileSystem(folder)
    const layers = [...files, git].map((layer) => ({ ...layer, flat: true, base: true }))
    return { stack: await saveStack(context, run, { name, origin: origin.name, tree, layers }), notices }
  })
}

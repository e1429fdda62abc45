import { execFile } from 'node:child_process'
import { mkdirSync, renameSync, type Stats } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { promisify } from 'node:util'
import type { Hash, ObjectReader, RunId } from '@anabranch/core'
import { below, entryAt, isLeftOut, sameEntry } from '@anabranch/trees'
import { asFileName, type Context, runFolder } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { jsonAt, namesIn, removeFrom, statOf, syncToDisk, writeDurably } from '../disk/entries.ts'
import { isWithin, randomName } from '../disk/paths.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import { systemProgram } from '../shell/variables.ts'
import { type Layer, layered, visibleNames } from './layered.ts'

export interface StackedLayer extends Layer {
  /** It is a base, or was made from many layers. */
  readonly flat: boolean
  readonly base?: boolean
}

/** Layers that together show a tree and a branch's untracked files. Neither ever changes. */
export interface Stack {
  readonly name: string
  readonly origin: string
  /** The tracked files in the layers. The directory runner puts none there. */
  readonly tree: Hash
  /** Where `tree` is empty: the tree beside which a command last changed them. By default the origin's. */
  readonly builtFrom?: Hash
  /** From the bottom up. */
  readonly layers: readonly StackedLayer[]
  /** Tracked files whose content a collection took out of the layers, since the store has it. */
  readonly evicted?: readonly string[]
}

export type LayeredTree = { readonly tree: Hash; readonly layers: readonly Layer[]; readonly origin?: string }

export const layersFolder = (context: Context, run: RunId) => join(runFolder(context, run), 'layers')
const stacksFolder = (context: Context, run: RunId) => join(runFolder(context, run), 'stacks')

/** It starts with the branch's id, by which `removeStacks` finds it. */
export const newStackName = ({ branch }: Pick<Scope, 'branch'>) => `${asFileName(branch)}-${randomName()}`

/** Null unless the stack is whole. */
export function loadStack(context: Context, run: RunId, name: string): Stack | null {
  const stored = jsonAt<Stack>(join(stacksFolder(context, run), name))
  if (!stored) return null
  const layers = stored.layers.map((layer) => ({
    ...layer,
    root: join(layersFolder(context, run), layer.root),
  }))

  return layers.every(({ root }) => statOf(root)) ? { ...stored, layers } : null
}

/** Moves the stack's new layers, which must be durable already, from the scratch folder to the run's. */
export async function saveStack(context: Context, run: RunId, stack: Stack): Promise<Stack> {
  const folder = layersFolder(context, run)
  mkdirSync(folder, { recursive: true })
  mkdirSync(stacksFolder(context, run), { recursive: true })
  const layers = stack.layers.map((layer) => {
    if (!isWithin(context.scratch, layer.root)) return layer
    const root = join(folder, `${stack.name}-${randomName()}`)
    renameSync(layer.root, root)
    return { ...layer, root }
  })
  await syncToDisk(folder)
  const stored = {
    ...stack,
    layers: layers.map((layer) => ({ ...layer, root: relative(folder, layer.root) })),
  }
  await writeDurably(join(stacksFolder(context, run), stack.name), JSON.stringify(stored))
  return { ...stack, layers }
}

/** Makes thousands of new files durable in one call. */
export async function syncFileSystem(folder: string) {
  await promisify(execFile)(systemProgram('sync'), ['-f', folder])
}

const FEW_ENTRIES = 16

const isLocked = (stats: Stats) =>
  stats.isDirectory() ? (stats.mode & 0o500) !== 0o500 : stats.isFile() && !(stats.mode & 0o400)

/** Makes one layer durable. Syncing the file system would also wait for all that other branches have written. */
export async function syncLayer(root: string) {
  const paths = [root]
  for (const path of paths) {
    const stats = statOf(path)
    if (!stats || isLocked(stats) || paths.length > FEW_ENTRIES) return syncFileSystem(root)
    if (stats.isDirectory()) for (const name of namesIn(path)) paths.push(join(path, name))
  }
  const hasContent = (path: string) => statOf(path)?.isFile() || statOf(path)?.isDirectory()
  await Promise.all(paths.filter(hasContent).map(syncToDisk))
}

/** Keeps the named stacks and their layers, and removes the rest. Returns those that stay. */
export async function collectStacks(context: Context, run: RunId, live: ReadonlySet<string>) {
  const kept = [...live].flatMap((name) => loadStack(context, run, name) ?? [])
  const needed = new Set(kept.flatMap(({ layers }) => layers.map(({ root }) => basename(root))))
  const names = new Set(kept.map(({ name }) => name))
  await removeFrom(stacksFolder(context, run), (name) => !names.has(name))
  await removeFrom(layersFolder(context, run), (name) => !needed.has(name))
  return kept
}

/** Removes the stacks whose names start with `prefix`, and the layers that were first saved with them. */
export async function removeStacks(context: Context, run: RunId, prefix: string) {
  for (const folder of [stacksFolder(context, run), layersFolder(context, run)])
    await removeFrom(folder, (name) => name.startsWith(prefix))
}

/** What a stack holds beside its own tree, for a branch whose tree is now `tree`. */
export function untrackedOfStack(objects: ObjectReader, stack: LayeredTree, tree: Hash): UntrackedFiles {
  const view = layered(stack.layers)
  const known = new Map<string, string | null>()
  const locate = (path: string): string | null => {
    if (!known.has(path)) known.set(path, look(path))
    return known.get(path) ?? null
  }
  const look = (path: string) => {
    const found = view.find(path)
    const tracked = found && entryAt(objects, stack.tree, path)
    if (!found || !tracked) return found?.place ?? null
    if (isLeftOut(tracked)) return sameEntry(tracked, entryAt(objects, tree, path)) ? found.place : null
    if (tracked.type !== 'directory') return null
    const remains =
      entryAt(objects, tree, path) || visibleNames(view, path).some((name) => locate(below(path, name)))
    return remains ? found.place : null
  }
  return { origin: stack.origin, locate, list: view.names }
}

export const treesOfStacks = (context: Context, run: RunId): Hash[] =>
  namesIn(stacksFolder(context, run)).flatMap((name) => loadStack(context, run, name)?.tree ?? [])

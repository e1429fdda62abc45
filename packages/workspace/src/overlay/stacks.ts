import { execFile } from 'node:child_process'
import { mkdirSync, renameSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import type { Hash, RunId } from '@anabranch/core'
import { type Context, runFolder } from '../context.ts'
import { jsonAt, namesIn, removeAll, statOf, syncToDisk, writeDurably } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { systemProgram } from '../shell/variables.ts'
import type { Layer } from './layered.ts'

export interface StackedLayer extends Layer {
  /** It is a base, or was made from many layers. */
  readonly flat: boolean
}

/** Layers that together show a tree and a branch's untracked files. Neither ever changes. */
export interface Stack {
  readonly name: string
  readonly origin: string
  readonly tree: Hash
  /** From the bottom up. */
  readonly layers: readonly StackedLayer[]
}

const layersFolder = (context: Context, run: RunId) => join(runFolder(context, run), 'layers')
const stacksFolder = (context: Context, run: RunId) => join(runFolder(context, run), 'stacks')

/** The stacks that `layers` names: its own, and perhaps an equivalent that was on disk sooner. */
export const stackNames = (layers: string | null) =>
  /^overlay:([\w:-]+)$/.exec(layers ?? '')?.[1]?.split(':') ?? []

export const layersNaming = (...names: string[]) => ['overlay', ...names].join(':')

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
    if (dirname(layer.root) === folder) return layer
    const root = join(folder, randomName())
    renameSync(layer.root, root)
    return { ...layer, root }
  })
  await syncToDisk(folder)
  const stored = { ...stack, layers: layers.map((layer) => ({ ...layer, root: basename(layer.root) })) }
  await writeDurably(join(stacksFolder(context, run), stack.name), JSON.stringify(stored))
  return { ...stack, layers }
}

/** Makes thousands of new files durable in one call. */
export async function syncFileSystem(folder: string) {
  await promisify(execFile)(systemProgram('sync'), ['-f', folder])
}

/** Keeps the named stacks and their layers, and removes the rest. */
export async function collectStacks(context: Context, run: RunId, live: ReadonlySet<string>) {
  const needed = new Set<string>()
  for (const name of namesIn(stacksFolder(context, run))) {
    const stack = live.has(name) ? loadStack(context, run, name) : null
    for (const { root } of stack?.layers ?? []) needed.add(basename(root))
    if (!stack) await removeAll(join(stacksFolder(context, run), name))
  }
  for (const name of namesIn(layersFolder(context, run))) {
    if (!needed.has(name)) await removeAll(join(layersFolder(context, run), name))
  }
}

export const treesOfStacks = (context: Context, run: RunId): Hash[] =>
  namesIn(stacksFolder(context, run)).flatMap((name) => loadStack(context, run, name)?.tree ?? [])

import { chmodSync, mkdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import type { Hash, ObjectStore } from '@anabranch/core'
import { ancestorsOf, changedFiles, entryAt, fileAt, parentOf, sameEntry } from '@anabranch/trees'
import { type ListedFile, listSide, placeFiles } from '../disk/checkout.ts'
import { directoryMaker } from '../disk/entries.ts'
import { layered } from '../layers/layered.ts'
import { type LayeredTree, type Stack, untrackedOfStack } from '../layers/stacks.ts'
import { IGNORE_FILE } from '../snapshot/ignore-rules.ts'
import { whiteoutMaker } from './whiteouts.ts'

/**
 * Writes a layer that brings a stack up to a tree, which file tools and merges have changed since.
 * Returns the directories whose ignore rules that changes.
 */
export async function writeCatchUp(objects: ObjectStore, stack: LayeredTree, tree: Hash, root: string) {
  const changes = await changedFiles(objects, stack.tree, tree)
  mkdirSync(root)
  await placeFiles(objects, root, listSide(changes, 'after'))
  const view = layered(stack.layers)
  const untracked = untrackedOfStack(objects, stack, tree)
  const makeDirectory = directoryMaker(root)
  const whiteOut = whiteoutMaker()
  const hidden = new Set<string>()
  for (const { path, before, after } of changes) {
    await pace()
    // An older version must not pass for one that was left out.
    if (before && after?.leftOut && view.find(path)) {
      makeDirectory(parentOf(path))
      await whiteOut(join(root, path))
    }
    const steps = [...ancestorsOf(path).reverse(), path]
    if (after || steps.some((at) => hidden.has(at))) continue
    const entries = steps.map((at) => entryAt(objects, tree, at))
    if (entries.at(-1) || entries.some((entry) => entry && entry.type !== 'directory')) continue
    // A directory goes with its last file, unless it holds ignored ones.
    const topmost = steps.find((at, index) => !entries[index] && untracked.locate(at) === null)
    if (topmost === undefined || !view.find(topmost)) continue
    makeDirectory(parentOf(topmost))
    await whiteOut(join(root, topmost))
    hidden.add(topmost)
  }
  return new Set(
    changes.filter(({ path }) => `/${path}`.endsWith(`/${IGNORE_FILE}`)).map(({ path }) => parentOf(path)),
  )
}

/** Adds to a catch-up layer the files that a collection emptied, as they were. */
export async function restoreEvicted(objects: ObjectStore, stack: Stack, tree: Hash, root: string) {
  const files = (stack.evicted ?? []).flatMap((path): ListedFile[] => {
    const entry = fileAt(objects, stack.tree, path)
    return entry && sameEntry(entry, entryAt(objects, tree, path)) ? [[path, entry]] : []
  })
  await placeFiles(objects, root, files)
  const view = layered(stack.layers)
  for (const [path] of files) {
    await pace()
    for (const at of [path, ...ancestorsOf(path)]) {
      const stats = view.find(at)?.stats
      if (!stats) continue
      chmodSync(join(root, at), stats.mode | (at === path ? 0 : 0o700))
      if (at === path) utimesSync(join(root, at), stats.atimeMs / 1000, stats.mtimeMs / 1000)
    }
  }
}

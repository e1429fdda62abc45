import { chmodSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { ancestorsOf, below, parentOf } from '@anabranch/trees'
import type { DiskEntries } from '../disk/copy-entries.ts'
import { namesIn, statOf } from '../disk/entries.ts'

export interface Layer {
  readonly root: string
  /**
   * The paths at which nothing beneath shows: replaced directories, which the kernel marks in a way that
   * Node cannot read, and what was deleted, in a layer that is never mounted.
   */
  readonly opaque: readonly string[]
}

/** What differs from the layers beneath. */
export interface Changes {
  /** With the directories above, and above what was removed. */
  readonly changed: DiskEntries
  readonly removed: readonly string[]
}

export const NO_CHANGES: Changes = { changed: new Map(), removed: [] }

export interface LayeredEntry {
  /** The topmost layer that has it. */
  readonly layer: Layer
  readonly place: string
  readonly stats: Stats
}

export interface Layered {
  find(path: string): LayeredEntry | null
  /** The names in any layer's part of a directory, so `find` denies the deleted ones. */
  names(directory: string): string[]
  /** Equal in two views only if the same layers make up the directory, and so all that is in it. */
  keyOf(directory: string): string
}

export const isWhiteout = (stats: Stats) => stats.isCharacterDevice() && stats.rdev === 0

/** Reads layers, given from the bottom up, as their mount would show them. */
export function layered(layers: readonly Layer[]): Layered {
  const known = new Map<string, readonly Layer[]>([['', layers.toReversed()]])
  const opaque = new Map(layers.map((layer) => [layer, new Set(layer.opaque)]))

  function lookUp(path: string) {
    const sharing: Layer[] = []
    let top: LayeredEntry | null = null
    for (const layer of layersOf(parentOf(path))) {
      const place = below(layer.root, path)
      const stats = statOf(place)
      const hides = opaque.get(layer)?.has(path)
      if (!stats && hides) break
      if (!stats) continue
      if (!isWhiteout(stats)) top ??= { layer, place, stats }
      if (!stats.isDirectory()) break
      // A directory that a command locked could otherwise never be flattened.
      if ((stats.mode & 0o500) !== 0o500) chmodSync(place, stats.mode | 0o500)
      sharing.push(layer)
      if (hides) break
    }
    if (sharing.length > 0) known.set(path, sharing)
    return { top, sharing }
  }

  const layersOf = (directory: string): readonly Layer[] => known.get(directory) ?? lookUp(directory).sharing

  return {
    find: (path) => lookUp(path).top,
    keyOf: (directory) =>
      layersOf(directory)
        .map(({ root }) => root)
        .join('\0'),
    names: (directory) => [
      ...new Set(layersOf(directory).flatMap(({ root }) => namesIn(join(root, directory)))),
    ],
  }
}

export const visibleNames = (view: Layered, directory: string) =>
  view.names(directory).filter((name) => view.find(below(directory, name)))

/** Whether writing or removing a tracked file at this path could change what shows of a stack. */
export function collides(view: Layered, path: string): boolean {
  const nearest = [path, ...ancestorsOf(path)].find((at) => view.find(at))
  if (nearest === undefined) return false
  return nearest === path || visibleNames(view, nearest).length === 0
}

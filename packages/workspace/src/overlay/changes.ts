// While processes run, the upper layer cannot be frozen. What changed in it since the last snapshot is copied.

import { chmodSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { ancestorsOf, below } from '@anabranch/trees'
import { copyEntries, type DiskEntries } from '../disk/copy-entries.ts'
import { ifVisible, namesIn, statOf } from '../disk/entries.ts'
import type { Changes, Layered } from '../layers/layered.ts'
import type { StackedLayer } from '../layers/stacks.ts'
import type { Overlay } from './mount.ts'
import { whiteoutMaker } from './whiteouts.ts'

/** How each entry of an upper layer was at the last snapshot. */
export type UpperStamps = ReadonlyMap<string, string>

export interface UpperChanges extends Changes {
  readonly stamps: UpperStamps
}

const canBeCopied = (stats: Stats) => stats.isFile() || stats.isDirectory() || stats.isSymbolicLink()

/** Compares a mount with `saved`, its last snapshot. An entry changed at or after `now` may change again unseen. */
export async function findUpperChanges(
  mount: Overlay,
  saved: Layered,
  before: UpperStamps,
  now: number,
): Promise<UpperChanges> {
  const root = mount.root()
  const entries: DiskEntries = new Map()
  const stamps = new Map<string, string>()
  const touched = new Set<string>()
  const removed: string[] = []
  const touch = (path: string) => {
    for (const at of [path, ...ancestorsOf(path)]) touched.add(at)
  }

  async function visit(directory: string, mayHaveLost: boolean) {
    const special = new Set<string>()
    for (const name of ifVisible(() => namesIn(join(mount.upper, directory))) ?? []) {
      const pause = pace()
      if (pause) await pause
      const path = below(directory, name)
      const place = `${mount.upper}/${path}`
      const stats = ifVisible(() => statOf(place))
      if (stats && !canBeCopied(stats)) special.add(name)
      if (!stats || special.has(name)) continue
      const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
      const differs = before.get(path) !== stamp
      if (stats.ctimeMs < now) stamps.set(path, stamp)
      if (differs || stats.isDirectory()) entries.set(path, { place, stats })
      if (differs && !(stats.isDirectory() && saved.find(path)?.stats.mode === stats.mode)) touch(path)
      if (stats.isDirectory()) await visit(path, differs)
    }
    const names = mayHaveLost ? ifVisible(() => namesIn(join(root, directory))) : null
    if (!names) return
    const shown = new Set(names.filter((name) => !special.has(name)))
    const gone = saved
      .names(directory)
      .filter((name) => !shown.has(name) && saved.find(below(directory, name)))
    for (const name of gone) removed.push(below(directory, name))
    if (gone.length > 0) touch(directory)
  }

  await visit('', true)
  return { changed: new Map([...entries].filter(([path]) => touched.has(path))), removed, stamps }
}

export async function copyUpperChanges({ changed, removed }: UpperChanges, root: string) {
  const notices = await copyEntries(changed, root)
  const whiteOut = whiteoutMaker()
  for (const path of removed) await whiteOut(join(root, path))
  for (const [path, { stats }] of changed)
    if (stats.isDirectory()) chmodSync(join(root, path), stats.mode | 0o700)
  const layer: StackedLayer = { root, opaque: [], flat: false }
  return { layer, notices }
}

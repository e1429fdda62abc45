import { lstatSync, readdirSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import type { DiskUse } from '@anabranch/core'
import { STORE_FILE } from '@anabranch/store'
import type { RunFolders } from '@anabranch/workspace'

function* entriesFrom(top: string): Generator<Stats> {
  const pending = [top]
  for (let path = pending.pop(); path; path = pending.pop()) {
    try {
      const stats = lstatSync(path)
      if (stats.isDirectory()) for (const inner of readdirSync(path)) pending.push(join(path, inner))
      yield stats
    } catch {
      // Running commands add and remove files, and a mount's work folder cannot be entered.
    }
  }
}

/** `linked` counts the files that also have a name outside these paths, and so stay when they go. */
function measure(paths: readonly string[]) {
  const bytes = { own: 0, linked: 0 }
  const linksSeen = new Map<number, number>()
  for (const path of paths) {
    for (const stats of entriesFrom(path)) {
      const size = stats.blocks * 512
      if (stats.isDirectory() || stats.nlink <= 1) {
        bytes.own += size
        continue
      }
      const seen = (linksSeen.get(stats.ino) ?? 0) + 1
      linksSeen.set(stats.ino, seen)
      if (seen === 1) bytes.linked += size
      if (seen !== stats.nlink) continue
      bytes.linked -= size
      bytes.own += size
    }
  }
  return bytes
}

/** A file that is also linked from outside the data folder takes no extra room. */
export function measureDiskUse(home: string): DiskUse {
  const names = readdirSync(home)
  const bytesOf = (isStore: boolean) =>
    measure(names.filter((name) => name.startsWith(STORE_FILE) === isStore).map((name) => join(home, name)))
      .own
  return { home, storeBytes: bytesOf(true), filesBytes: bytesOf(false) }
}

export function measureRuns(runs: readonly RunFolders[]) {
  const sizes = new Map<string, number>()
  for (const folder of new Set(runs.flatMap(({ shared }) => shared))) {
    const { own, linked } = measure([folder])
    sizes.set(folder, own + linked)
  }
  return runs.map((folders) => {
    const { own, linked } = measure(folders.own)
    return {
      ownBytes: own,
      sharedBytes: folders.shared.reduce((sum, folder) => sum + (sizes.get(folder) ?? 0), linked),
    }
  })
}

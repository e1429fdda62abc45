import { lstatSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { DiskUse } from '@anabranch/core'
import { STORE_FILE } from '@anabranch/store'

/** A file that is also linked from outside the data folder, as a project's ignored ones are, takes no extra room. */
export function measureDiskUse(home: string): DiskUse {
  const use = { home, storeBytes: 0, filesBytes: 0 }
  const linksSeen = new Map<number, number>()
  for (const name of readdirSync(home)) {
    const pending = [join(home, name)]
    for (let path = pending.pop(); path; path = pending.pop()) {
      try {
        const stats = lstatSync(path)
        if (stats.isDirectory()) for (const inner of readdirSync(path)) pending.push(join(path, inner))
        else if (stats.nlink > 1) {
          linksSeen.set(stats.ino, (linksSeen.get(stats.ino) ?? 0) + 1)
          if (linksSeen.get(stats.ino) !== stats.nlink) continue
        }
        use[name.startsWith(STORE_FILE) ? 'storeBytes' : 'filesBytes'] += stats.blocks * 512
      } catch {
        // Running commands add and remove files, and a mount's work folder cannot be entered.
      }
    }
  }
  return use
}

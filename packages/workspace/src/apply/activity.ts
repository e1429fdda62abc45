import { readdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { pace } from '@anabranch/concurrency'
import { ifVisible, statOf } from '../disk/entries.ts'

/** Whether anything in a project, ignored files and git's HEAD included, was written after a time. */
export async function touchedSince(project: string, home: string, time: number): Promise<boolean> {
  const dataFolder = realpathSync.native(home)
  const pending = [realpathSync.native(project)]
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    await pace()
    const stats = path === dataFolder ? null : ifVisible(() => statOf(path))
    if (stats && Math.floor(stats.ctimeMs) > time) return true
    if (!stats?.isDirectory()) continue
    // Git writes in its folder even to answer a question, so only the log of HEAD counts there.
    for (const name of ifVisible(() => readdirSync(path)) ?? [])
      pending.push(join(path, name === '.git' ? '.git/logs/HEAD' : name))
  }
  return false
}

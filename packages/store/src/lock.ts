import { chmodSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { systemCode } from '@anabranch/core'
import { openPrivateDatabase } from './database.ts'

const STICKY = 0o1000

export interface DataFolderLock {
  release(): void
}

/**
 * Takes the data folder for this process, or returns null if another has it. Node has no file
 * locks, so this borrows SQLite's, which the system releases when a process dies.
 */
export function lockDataFolder(home: string): DataFolderLock | null {
  const db = openPrivateDatabase(join(home, 'owner.lock'), { timeout: 0 })
  try {
    db.exec('BEGIN EXCLUSIVE')
    closeToOthers(home)
    return { release: () => db.close() }
  } catch (error) {
    db.close()
    if (systemCode(error) === 'SQLITE_BUSY') return null
    throw error
  }
}

/** For a folder that the user made for the purpose. One that holds anything else, or is shared, is not ours to close. */
function closeToOthers(home: string) {
  const { mode, uid } = statSync(home)
  if ((mode & 0o077) === 0 || mode & STICKY || uid !== process.geteuid?.()) return
  if (readdirSync(home).every((name) => /^(owner\.|store\.sqlite)/.test(name))) chmodSync(home, mode & 0o700)
}

import { join } from 'node:path'
import { systemCode } from '@anabranch/core'
import { openPrivateDatabase } from './database.ts'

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
    return { release: () => db.close() }
  } catch (error) {
    db.close()
    if (systemCode(error) === 'SQLITE_BUSY') return null
    throw error
  }
}

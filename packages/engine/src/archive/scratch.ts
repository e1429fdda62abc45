import { randomUUID } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Records } from '@anabranch/graph'

/** Holds uploads and exports on their way. */
export const scratchFolder = (records: Records) => join(records.store.home, 'transfer')

export async function newScratchPath(records: Records): Promise<string> {
  await mkdir(scratchFolder(records), { recursive: true, mode: 0o700 })
  return join(scratchFolder(records), randomUUID())
}

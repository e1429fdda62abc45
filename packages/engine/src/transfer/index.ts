import { rm } from 'node:fs/promises'
import type { Engine } from '../engine.ts'
import { takeBackUnfinished } from './import/addition.ts'
import { scratchFolder } from './scratch.ts'

export { exportBranch, exportRun } from './export/downloads.ts'
export { prepareImportedFork } from './fork.ts'
export { findProjectLogs, importPaths } from './import/import.ts'
export { importUploads, receiveUpload } from './import/uploads.ts'

/** Runs when the engine opens, and clears away what a process that was killed left half done. */
export async function startTransfer(engine: Engine): Promise<void> {
  await takeBackUnfinished(engine)
  await rm(scratchFolder(engine), { recursive: true, force: true })
}

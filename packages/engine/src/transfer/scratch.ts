import { randomUUID } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Engine } from '../engine.ts'

/** Holds uploads and exports on their way. */
export const scratchFolder = (engine: Engine) => join(engine.home, 'transfer')

export async function newScratchPath(engine: Engine): Promise<string> {
  await mkdir(scratchFolder(engine), { recursive: true, mode: 0o700 })
  return join(scratchFolder(engine), randomUUID())
}

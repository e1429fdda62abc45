import { existsSync } from 'node:fs'
import { rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, isAbsolute } from 'node:path'
import { AnabranchError, type DiskUse, type Hash, type Verification } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/workspace'
import type { Engine } from '../engine.ts'
import { upkeepPool } from './pool.ts'

export { collectGarbage, reclaimSpace } from './collect.ts'

export const diskUse = (engine: Engine): Promise<DiskUse> => upkeepPool.run('diskUse', engine.home)

export async function verifyStore(engine: Engine, { repair = false } = {}): Promise<Verification> {
  const { store, workspace, home } = engine
  const found = await upkeepPool.run('damage', home)
  const lost = found.damage.flatMap(({ object }) => (object === null ? [] : [object as Hash]))
  if (!repair || lost.length === 0) return { ...found, repaired: 0 }

  // While a damaged object is there, a snapshot of the same file would not store it again.
  await workspace.forgetSnapshots()
  store.upkeep.removeObjects(lost)
  const affected = new Set(found.damage.flatMap(({ steps }) => steps.map(({ run }) => run)))
  const projects = new Set(
    store.runs
      .list()
      .flatMap(({ id, project }) => (affected.has(id) && project && existsSync(project) ? [project] : [])),
  )
  for (const project of projects)
    await workspace.snapshotFolder(project, EMPTY_TREE, { signal: engine.closing })
  return {
    ...(await upkeepPool.run('damage', home)),
    repaired: lost.filter((hash) => store.objects.has(hash)).length,
  }
}

/** Copies the store while branches go on. The file appears whole or not at all. */
export async function backUp({ store }: Engine, file: string): Promise<{ file: string; bytes: number }> {
  const refuse = (code: string, message: string) =>
    new AnabranchError(code, message, { hint: 'Give the path of a new file in a folder that exists.' })
  if (!isAbsolute(file) || !existsSync(dirname(file)))
    throw refuse('missing-folder', `There is no folder to hold ${file}.`)
  if (existsSync(file)) throw refuse('file-exists', `${file} already exists.`)
  const draft = `${file}.${process.hrtime.bigint()}.partial`
  await writeFile(draft, '', { mode: 0o600, flag: 'wx' }).catch((cause: Error) => {
    throw refuse('unwritable-file', `${file} cannot be written: ${cause.message}`)
  })
  try {
    await store.upkeep.copyTo(draft)
    await rename(draft, file)
  } finally {
    await rm(draft, { force: true })
  }
  return { file, bytes: (await stat(file)).size }
}

import { existsSync } from 'node:fs'
import { rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, isAbsolute } from 'node:path'
import {
  AnabranchError,
  type BranchId,
  type DiskUse,
  type Files,
  type Hash,
  type RunDiskUse,
  type RunId,
  toAnabranchError,
  type Verification,
} from '@anabranch/core'
import { type Needs, type Records, resolveRun } from '@anabranch/graph'
import { EMPTY_TREE } from '@anabranch/trees'
import pLimit from 'p-limit'
import { collect, collectObjects, trimRun } from './collect.ts'
import { upkeepPool } from './pool.ts'

export type UpkeepDeps = Needs<'workspace' | 'closing' | 'scheduler' | 'control'> & {
  /** The files of a run that no step names yet. */
  unkeptFiles(run: RunId): Files[]
}

/** Deleting, collecting, verifying and backing up. */
export function createUpkeep(deps: UpkeepDeps) {
  const inTurn = pLimit(1)
  const collectInTurn = () => inTurn(() => deps.store.inUse.during(() => collect(deps)))
  function tell(error: unknown) {
    if (!deps.closing.aborted) console.error(`No space was freed: ${toAnabranchError(error).message}`)
  }
  const deletions = { begun: 0, ended: 0 }
  return {
    diskUse: (): Promise<DiskUse> => upkeepPool.run('diskUse', deps.store.home),
    diskUseOfRuns: () => diskUseOfRuns(deps),
    collect: collectInTurn,
    trim: (run: string) => inTurn(() => trimRun(deps, resolveRun(deps, run))),
    /** Frees the tracked files of a command whose writes were not kept. */
    freeObjects: () => inTurn(() => deps.store.inUse.during(() => collectObjects(deps))).catch(tell),
    /** Frees what a branch had stored when the disk filled up. While it works, that counts as in use. */
    async reclaimSpace(branch: BranchId) {
      await deps.scheduler.withLock(branch, collectInTurn).catch(tell)
    },
    verify: verifyStore.bind(null, deps),
    backUp: backUp.bind(null, deps),
    deleteRun(given: string) {
      deletions.begun++
      return deps.control.deleteRun(given).finally(() => deletions.ended++)
    },
    /**
     * Runs a request so that neither can harm it: a collection spares its objects, and a step that goes
     * missing with a deleted run is reported as that, not as damage.
     */
    async guard<T>(work: () => T | Promise<T>): Promise<T> {
      const endedBefore = deletions.ended
      return deps.store.inUse.during(work).catch((cause) => {
        const isMissing = cause instanceof AnabranchError && cause.code === 'missing-step'
        if (!isMissing || deletions.begun === endedBefore) throw cause
        throw new AnabranchError('unknown-run', 'The run was deleted meanwhile.', {
          hint: 'List the runs that are left with `anabranch runs`.',
          kind: 'not-found',
          cause,
        })
      })
    },
    close: inTurn.clearQueue,
  }
}

async function diskUseOfRuns({ store, workspace }: UpkeepDeps): Promise<RunDiskUse[]> {
  const runs = store.runs.list()
  const sizes = await upkeepPool.run('runs', workspace.foldersOf(runs.map(({ id }) => id)))
  return runs
    .map(({ id, title }, at) => ({ run: id, title, ownBytes: 0, sharedBytes: 0, ...sizes[at] }))
    .sort((a, b) => b.ownBytes - a.ownBytes)
}

async function verifyStore(deps: UpkeepDeps, { repair = false } = {}): Promise<Verification> {
  const { store, workspace } = deps
  const { home } = store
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
    await workspace.snapshotFolder(project, EMPTY_TREE, { signal: deps.closing })
  return {
    ...(await upkeepPool.run('damage', home)),
    repaired: lost.filter((hash) => store.objects.has(hash)).length,
  }
}

/** Copies the store while branches go on. The file appears whole or not at all. */
async function backUp({ store }: Records, file: string): Promise<{ file: string; bytes: number }> {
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

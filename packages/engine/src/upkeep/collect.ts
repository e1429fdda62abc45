import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  AnabranchError,
  type Collection,
  type Files,
  type Hash,
  isActive,
  type RunId,
  type RunRecord,
  type StepId,
} from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { upkeepPool } from './pool.ts'
import { listingIfAny, reachTree } from './references.ts'
import type { UpkeepDeps } from './upkeep.ts'

const OBJECTS_PER_BATCH = 200

const layersOf = (files: readonly Files[]) => files.flatMap(({ layers }) => layers ?? [])

/** A layer that a running branch has just made is in no step yet. */
const hasActiveBranch = ({ store }: Records, run: RunId) => store.branches.ofRun(run).some(isActive)

/** Frees the objects that nothing needs, and returns their number. */
export async function collectObjects(deps: UpkeepDeps): Promise<number> {
  const { store, workspace, closing } = deps
  const trees: Hash[] = []
  for (const { id } of store.runs.list())
    trees.push(...(await workspace.treesInUse(id)), ...deps.unkeptFiles(id).map(({ tree }) => tree))
  const objects = await sweep(deps, trees)
  while (store.upkeep.shrink()) await nextTurn(undefined, { signal: closing })
  return objects
}

/** Drops the ignored files of a run's steps, but for its start and the head of each branch. */
export async function trimRun(deps: UpkeepDeps, { id, start }: RunRecord) {
  const { store, workspace } = deps
  const measure = async () => (await upkeepPool.run('runs', workspace.foldersOf([id])))[0]?.ownBytes ?? 0
  const before = await measure()
  if (hasActiveBranch(deps, id)) {
    throw new AnabranchError('run-at-work', 'A branch of this run is still at work.', {
      hint: 'Stop it, or wait for it to end.',
      kind: 'conflict',
    })
  }
  const heads = store.branches.ofRun(id).flatMap(({ head, hidden }) => (hidden ? [] : store.steps.get(head)))
  await workspace.collect(id, layersOf([start, ...heads, ...deps.unkeptFiles(id)]))
  return { freedBytes: Math.max(0, before - (await measure())) }
}

/** Frees what deleted runs and branches held, and gives the space back. Branches go on meanwhile. */
export async function collect(deps: UpkeepDeps): Promise<Collection> {
  const { store, workspace, closing } = deps
  const { home } = store
  const before = await upkeepPool.run('diskUse', home)
  for (const run of store.runs.list()) {
    if (!hasActiveBranch(deps, run.id))
      await workspace.collect(run.id, [...layersInUse(deps, run), ...layersOf(deps.unkeptFiles(run.id))])
  }
  while (store.upkeep.removeOldEvents()) await nextTurn(undefined, { signal: closing })
  const objects = await collectObjects(deps)

  const after = await upkeepPool.run('diskUse', home)
  const freedBytes = Math.max(0, before.storeBytes + before.filesBytes - after.storeBytes - after.filesBytes)
  return { ...after, objects, freedBytes }
}

/** Those of every step in the history of a branch that is there, or that undo or redo can bring back. */
function layersInUse({ store }: Records, run: RunRecord): string[] {
  const moves = [true, false]
    .flatMap((undone) => store.operations.stack({ run: run.id }, undone))
    .flatMap(({ moves }) => moves)
  const moved = new Set(moves.map(({ branch }) => branch))
  const branches = store.branches.ofRun(run.id).filter(({ id, hidden }) => !hidden || moved.has(id))
  const reached = new Set<StepId | null | undefined>([
    ...branches.map(({ head }) => head),
    ...moves.flatMap(({ from, to }) => [from.head, to.head]),
  ])
  const layers = [run.start.layers]
  for (const step of store.steps.ofRun(run.id).reverse()) {
    if (!reached.has(step.id)) continue
    reached.add(step.parent).add(step.base)
    layers.push(step.layers)
  }
  return layers.filter((name) => name !== null)
}

async function sweep({ store, workspace, closing }: UpkeepDeps, trees: Hash[]): Promise<number> {
  const inUse = store.inUse.watch()
  const spared = new Set<Hash>()
  const opened = new Set<Hash>()
  let removed = 0
  try {
    checkNoImport(store)
    const garbage = await upkeepPool.run('garbage', { home: store.home, trees })
    if (garbage.length > 0) await workspace.forgetSnapshots()
    const candidates = new Set(garbage)
    const read = (hash: Hash) => (candidates.has(hash) ? listingIfAny(store.objects, hash) : undefined)
    for (let at = 0; at < garbage.length; at += OBJECTS_PER_BATCH) {
      await nextTurn(undefined, { signal: closing })
      checkNoImport(store)
      // Whoever finds a directory stored takes all that it holds to be stored too.
      for (const hash of inUse.take())
        if (candidates.has(hash)) reachTree(store.objects, read, hash, spared, opened)
      const batch = garbage.slice(at, at + OBJECTS_PER_BATCH).filter((hash) => !spared.has(hash))
      store.upkeep.removeObjects(batch)
      removed += batch.length
    }
    return removed
  } finally {
    inUse.stop()
  }
}

function checkNoImport(store: Records['store']) {
  if (!store.imports.isImporting()) return
  throw new AnabranchError('importing', 'An import is under way, and what it will need is not known yet.', {
    hint: 'Try again when it has finished.',
    kind: 'conflict',
  })
}

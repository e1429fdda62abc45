import { setImmediate as nextTurn } from 'node:timers/promises'
import { AnabranchError, type BranchRecord, isActive, type RunId } from '@anabranch/core'
import { stopBranch } from '../branches/control.ts'
import { type Engine, perEngine } from '../engine.ts'
import { resolveBranch, resolveRun } from '../record/resolve.ts'

function checkNotLast({ store }: Engine, branch: BranchRecord): void {
  if (store.branches.ofRun(branch.run).some((other) => other.id !== branch.id && !other.hidden)) return
  throw new AnabranchError('last-branch', `${branch.label} is its run's only branch.`, {
    hint: 'Delete the run instead.',
    kind: 'conflict',
  })
}

/**
 * Takes a branch away for good. Its row and steps stay, hidden: its forks descend from them, merges
 * count them as ancestors, and the run still shows what it spent.
 */
export async function deleteBranch(engine: Engine, given: string): Promise<void> {
  const { store } = engine
  checkNotLast(engine, resolveBranch(engine, given))
  const { id } = await stopBranch(engine, given)
  await engine.loops.atRest(id, () => {
    const branch = resolveBranch(engine, id)
    checkNotLast(engine, branch)
    if (isActive(branch)) {
      throw new AnabranchError('branch-running', `${branch.label} was started again meanwhile.`, {
        hint: 'Delete it again if you still want it gone.',
        kind: 'conflict',
      })
    }
    store.transaction(() => {
      for (const merge of store.merges.pending(branch.run)) {
        if (merge.target === id || merge.sources.some((source) => source.branch === id))
          store.merges.remove(merge)
      }
      store.deletion.forgetOperationsOn(branch)
      store.branches.update(id, { hidden: true, inbox: [] })
      store.events.changed('graph', branch.run)
    })
  })
}

export async function deleteRun(engine: Engine, given: string): Promise<void> {
  const { id } = resolveRun(engine, given)
  if (engine.store.archive.isImporting()) {
    throw new AnabranchError('importing', 'An import is under way, and may be adding to this run.', {
      hint: 'Try again when it has finished.',
      kind: 'conflict',
    })
  }
  engine.store.deletion.beginRun(id)
  const deletions = deletionsOf(engine)
  deletions.begun++
  await removeRun(engine, id).finally(() => deletions.ended++)
}

const deletionsOf = perEngine(() => ({ begun: 0, ended: 0 }))

/** A step that goes missing while a run is being deleted is no sign of damage, and the caller is told so. */
export async function mindingDeletions<T>(engine: Engine, work: () => T | Promise<T>): Promise<T> {
  const deletions = deletionsOf(engine)
  const endedBefore = deletions.ended
  try {
    return await work()
  } catch (cause) {
    const isMissing = cause instanceof AnabranchError && cause.code === 'missing-step'
    if (!isMissing || deletions.begun === endedBefore) throw cause
    throw new AnabranchError('unknown-run', 'The run was deleted meanwhile.', {
      hint: 'List the runs that are left with `anabranch runs`.',
      kind: 'not-found',
      cause,
    })
  }
}

/** Goes on with the deletions that a crash cut short. */
export async function finishDeletions(engine: Engine): Promise<void> {
  for (const run of engine.store.deletion.unfinished()) await removeRun(engine, run)
}

async function removeRun(
  { store, loops, workspace, environments, closing }: Engine,
  run: RunId,
): Promise<void> {
  const stopped = new Set<string>()
  // An agent may fork just before it is stopped.
  for (let left = store.branches.ofRun(run); left.length > 0; ) {
    await Promise.all(left.map(({ id }) => loops.stop(id)))
    for (const { id } of left) {
      stopped.add(id)
      environments.delete(id)
    }
    left = store.branches.ofRun(run).filter(({ id }) => !stopped.has(id))
  }
  while (store.deletion.removeSteps(run)) await nextTurn(undefined, { signal: closing })
  await workspace.remove(run)
  store.deletion.finishRun(run)
}

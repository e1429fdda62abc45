import { setImmediate } from 'node:timers/promises'
import type { ImportReport, RunId, RunRecord } from '@anabranch/core'
import type { Engine } from '../../engine.ts'
import { runOf } from '../../record/resolve.ts'

export type Added = ImportReport['added'][number]

/** What one import adds to one run. None of it can be seen before `publish`. */
interface Addition {
  readonly run: RunId
  readonly isNew: boolean
  /** One transaction, which may add objects, steps and those steps' spend. */
  batch<T>(work: () => T): T
  /** `work` moves heads and adds branches, and returns how many it added. */
  publish(work: () => number): Added
}

/** Adds to the run if the store has it, and otherwise makes it. */
export function beginAddition(engine: Engine, run: RunId | (() => RunRecord)): Addition {
  const { store } = engine
  const isNew = typeof run === 'function'
  const id = store.transaction(() => {
    const record = isNew ? { ...run(), hidden: true } : runOf(engine, run)
    if (isNew) store.runs.add(record)
    store.archive.importBatch(record.id, () => {})
    return record.id
  })
  let steps = 0
  return {
    run: id,
    isNew,
    batch(work) {
      const batch = store.archive.importBatch(id, work)
      steps += batch.steps
      return batch.value
    },
    publish: (work) =>
      store.transaction(() => {
        // The run may have been deleted meanwhile, which this refuses.
        const record = (isNew && store.runs.find(id)) || runOf(engine, id)
        const branches = work()
        if (isNew || steps > 0) store.runs.update(record, { hidden: false })
        store.archive.finishImport(id)
        return { run: id, isNew, steps, branches }
      }),
  }
}

/** Removes all that an import wrote and did not publish. */
export async function takeBackUnfinished(engine: Engine): Promise<void> {
  const { archive } = engine.store
  while (archive.isImporting()) {
    archive.takeBackBatch()
    await setImmediate()
  }
}

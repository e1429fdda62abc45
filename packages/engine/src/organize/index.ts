import type { Engine } from '../engine.ts'
import { finishDeletions } from './deletion.ts'
import { keepIndexing } from './indexer.ts'

export { archiveBranches } from './archiving.ts'
export { deleteBranch, deleteRun, mindingDeletions } from './deletion.ts'
export { markStep } from './marks.ts'
export { search } from './search.ts'

/** Runs when the engine opens. */
export async function startOrganize(engine: Engine): Promise<void> {
  await finishDeletions(engine)
  keepIndexing(engine)
}

import { setImmediate } from 'node:timers/promises'
import { type BranchRecord, type ImportReport, isActive, type RunId, type RunRecord } from '@anabranch/core'
import type { BranchChange } from '@anabranch/store'
import type { FileSource, Kernel } from '../kernel/kernel.ts'
import type { Records } from '../record/records.ts'
import { runOf } from '../record/resolve.ts'
import { BLANK_BRANCH } from './create.ts'

export type Added = ImportReport['added'][number]

/** What one import adds to one run. None of it can be seen before `publish`. */
interface RunImport {
  readonly run: RunId
  readonly isNew: boolean
  /** One transaction, which may add objects, steps and those steps' spend. */
  batch<T>(work: () => T): T
  /** `work` moves heads and adds branches, and returns how many it added. */
  publish(work: () => number): Added
}

/** Adds to the run if the store has it, and otherwise makes it. */
export function beginImport(records: Records, run: RunId | (() => RunRecord)): RunImport {
  const { store } = records
  const isNew = typeof run === 'function'
  const id = store.transaction(() => {
    const record = isNew ? { ...run(), hidden: true } : runOf(records, run)
    if (isNew) store.runs.add(record)
    store.imports.importBatch(record.id, () => {})
    return record.id
  })
  let steps = 0
  return {
    run: id,
    isNew,
    batch(work) {
      const batch = store.imports.importBatch(id, work)
      steps += batch.steps
      return batch.value
    },
    publish: (work) =>
      store.transaction(() => {
        // The run may have been deleted meanwhile, which this refuses.
        const record = (isNew && store.runs.find(id)) || runOf(records, id)
        const branches = work()
        if (isNew || steps > 0) store.runs.update(record, { hidden: false })
        store.imports.finishImport(id)
        return { run: id, isNew, steps, branches }
      }),
  }
}

/** Removes all that an import wrote and did not publish. */
export async function takeBackImports({ store, writer }: Kernel): Promise<void> {
  while (store.imports.isImporting()) {
    writer.takeBackBatch()
    await setImmediate()
  }
}

/** For steps and branches that no driver made here: those of a log, an archive or the user's folder. */
export const importerOf = (kernel: Kernel, { writer } = kernel) => ({
  addStep: writer.addStep,
  takeNumber: writer.takeNumber,
  reserveNumber: writer.reserveNumber,
  addPastResult: writer.addPastResult,
  moveResult: writer.moveResult,
  addBranch(branch: BranchRecord) {
    checkIdle(branch)
    writer.addBranch(branch)
  },
  moveBranch(branch: BranchRecord, change: BranchChange) {
    checkIdle(branch)
    writer.restore(branch.id, change)
  },
  takeBack: () => takeBackImports(kernel),
  useFileSource(source: FileSource) {
    kernel.fileSource = source
  },
})

function checkIdle(branch: BranchRecord) {
  if (isActive(branch)) throw new Error(`Branch ${branch.id} is at work, so an import cannot write it.`)
}

/** What such a branch begins with. */
export const IMPORTED_BRANCH = {
  ...BLANK_BRANCH,
  origin: 'import',
  call: null,
  inbox: [],
  options: {},
} as const satisfies Partial<BranchRecord>

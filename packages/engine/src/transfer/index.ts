import type { BranchId } from '@anabranch/core'
import type { Engine } from '../engine.ts'

/** Runs when the engine opens. */
export async function startTransfer(_engine: Engine): Promise<void> {}

/** Runs in a branch's loop, before anything else, when its head is an imported step. */
export async function prepareImportedFork(_engine: Engine, _branch: BranchId): Promise<void> {}

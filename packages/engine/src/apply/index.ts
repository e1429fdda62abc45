import type { OperationRecord } from '@anabranch/store'
import type { Engine } from '../engine.ts'

/** Runs when the engine opens. */
export async function startApply(_engine: Engine): Promise<void> {}

/** Call `finish` once the folder is written: it stores `data`, applies the moves, and turns the operation over. */
type Reversal = (
  engine: Engine,
  operation: OperationRecord,
  finish: (data?: unknown) => void,
) => Promise<void>

export const undoApply: Reversal = async (_engine, _operation, finish) => finish()
export const redoApply: Reversal = async (_engine, _operation, finish) => finish()

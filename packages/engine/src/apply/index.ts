import type { Engine } from '../engine.ts'

/** Runs when the engine opens. */
export async function startApply(_engine: Engine): Promise<void> {}

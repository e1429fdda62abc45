import type { BranchRecord } from '@anabranch/core'
import type { Engine } from '../engine.ts'

export function recordFork(_engine: Engine, _forks: readonly BranchRecord[]): void {}

import type { BranchId, Environment } from '@anabranch/core'
import type { Store } from '@anabranch/store'
import type { Workspace } from '@anabranch/workspace'
import type { Live } from './live/live.ts'
import type { Loops } from './loop/loops.ts'
import type { ModelDesk } from './model/index.ts'
import type { History } from './record/history.ts'
import type { Toolbox } from './tools/tool.ts'

/** What the engine's functions work on. All that must outlive the process is in `store` and `workspace`. */
export interface Engine {
  /** The data folder. */
  readonly home: string
  readonly store: Store
  readonly workspace: Workspace
  readonly history: History
  readonly live: Live
  readonly loops: Loops
  readonly models: ModelDesk
  readonly tools: Toolbox
  /** The server's own, for callers that send none. */
  readonly environment: Environment
  /** What callers sent, by the branch that they started. It holds keys, so it is never stored. */
  readonly environments: Map<BranchId, Environment>
  /** Aborts when the engine closes. Work outside a branch's loop must end with it. */
  readonly closing: AbortSignal
}

/** Gives a feature in-memory state of its own, one per engine and made on first use. */
export function perEngine<T>(create: (engine: Engine) => T): (engine: Engine) => T {
  const states = new WeakMap<Engine, T>()
  return (engine) => {
    if (!states.has(engine)) states.set(engine, create(engine))
    return states.get(engine) as T
  }
}

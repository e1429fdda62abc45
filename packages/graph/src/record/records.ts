import type { History } from '@anabranch/conversation'
import type { Store } from '@anabranch/store'

/** The store without its ways to write steps and branches, which only the kernel's writer has. */
export type StoreView = Omit<Store, 'steps' | 'branches' | 'deletion' | 'imports' | 'close'> & {
  readonly imports: Omit<Store['imports'], 'takeBackBatch'>
  readonly steps: Omit<Store['steps'], 'add'>
  readonly branches: Omit<
    Store['branches'],
    | 'add'
    | 'update'
    | 'advance'
    | 'takeNumber'
    | 'reserveNumber'
    | 'moveResult'
    | 'addPastResult'
    | 'setUnsaved'
  >
}

/** All that is needed to read steps and branches, and to keep what goes beside them. */
export interface Records {
  readonly store: StoreView
  readonly history: History
}

import type { History } from '@anabranch/conversation'
import type { Store } from '@anabranch/store'

/** The store without its ways to write steps and branches, which only the kernel's writer has. */
export type StoreView = Omit<Store, 'steps' | 'branches' | 'deletion' | 'archive' | 'close'> & {
  readonly archive: Omit<Store['archive'], 'reserveNumber' | 'moveResult' | 'takeBackBatch'>
  readonly steps: Omit<Store['steps'], 'add'>
  readonly branches: Omit<Store['branches'], 'add' | 'update' | 'advance' | 'takeNumber' | 'setUnsaved'>
}

/** All that is needed to read what was recorded. */
export interface Records {
  readonly store: StoreView
  readonly history: History
}

import { serveJobs } from '@anabranch/concurrency'
import type { Hash } from '@anabranch/core'
import { openStore, type Store } from '@anabranch/store'
import { findDamage } from './damage.ts'
import { measureDiskUse, measureRuns } from './disk-use.ts'
import { findGarbage } from './garbage.ts'

/** One transaction of a connection of its own, so it sees one moment of the store while branches go on. */
function reading<T>(home: string, work: (store: Store) => T): T {
  const store = openStore(home)
  try {
    return store.transaction(() => work(store))
  } finally {
    store.close()
  }
}

export const jobs = serveJobs({
  damage: (home: string) => reading(home, findDamage),
  garbage: ({ home, trees }: { home: string; trees: Hash[] }) =>
    reading(home, (store) => findGarbage(store, trees)),
  diskUse: measureDiskUse,
  runs: measureRuns,
})

export type UpkeepJobs = typeof jobs

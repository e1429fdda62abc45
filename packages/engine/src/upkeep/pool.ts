import { workerPool } from '@anabranch/concurrency'
import type { UpkeepJobs } from './upkeep.worker.ts'

export const upkeepPool = workerPool<UpkeepJobs>(import.meta.url, 'upkeep', 2)

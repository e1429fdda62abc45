import { workerPool } from '@anabranch/concurrency'
import type { jobs } from './bulk-files.worker.ts'

export const bulkPool = workerPool<typeof jobs>(import.meta.url, 'bulk-files')

/** Enough jobs in flight that no thread waits while the main one stores a batch. */
export const BULK_AT_ONCE = 6

/** For a few small files, a thread costs more than the work. */
export const isBulk = (sizes: readonly number[]) =>
  sizes.length > 200 || sizes.reduce((sum, size) => sum + size, 0) > 1_000_000

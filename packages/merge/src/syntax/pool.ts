import { workerPool } from '@anabranch/concurrency'
import type { syntaxJobs } from './merge-text.ts'

/** Only the worker loads tree-sitter. One is enough, and it compiles each grammar once. */
export const syntaxPool = workerPool<typeof syntaxJobs>(import.meta.url, 'merge-syntax', 1)

import { serveJobs } from '@anabranch/concurrency'
import { syntaxJobs } from './merge-text.ts'

export const jobs = serveJobs(syntaxJobs)

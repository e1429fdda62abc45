import { serveJobs } from '@anabranch/concurrency'
import { receiveJobs } from '@anabranch/trees'
import { mergeJobs } from './jobs.ts'

export const jobs = serveJobs(receiveJobs(mergeJobs))

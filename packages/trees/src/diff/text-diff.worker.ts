import { serveJobs } from '@anabranch/concurrency'
import { diffJobs } from './jobs.ts'
import { receiveJobs } from './offload.ts'

export const jobs = serveJobs(receiveJobs(diffJobs))

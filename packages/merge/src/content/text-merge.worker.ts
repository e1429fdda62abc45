import { receiveJobs, serveJobs } from '@anabranch/workspace'
import { mergeJobs } from './jobs.ts'

serveJobs(receiveJobs(mergeJobs))

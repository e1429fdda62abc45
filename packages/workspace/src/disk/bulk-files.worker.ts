import { serveJobs } from '@anabranch/concurrency'
import { readFiles, writeFiles } from './bulk.ts'

export const jobs = serveJobs({ readFiles, writeFiles })

import { serveJobs } from '../threads/serve.ts'
import { diffJobs } from './jobs.ts'
import { receiveJobs } from './offload.ts'

serveJobs(receiveJobs(diffJobs))

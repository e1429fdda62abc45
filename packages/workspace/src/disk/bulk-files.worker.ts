import { serveJobs } from '../threads/serve.ts'
import { readFiles, writeFiles } from './bulk.ts'

export const bulkJobs = serveJobs({ readFiles, writeFiles })

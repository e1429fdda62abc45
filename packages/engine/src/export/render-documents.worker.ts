import { serveJobs } from '@anabranch/concurrency'
import { htmlSteps, markdownSteps } from '@anabranch/transcripts'

export const jobs = serveJobs({ html: htmlSteps, markdown: markdownSteps })

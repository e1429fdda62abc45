import { htmlSteps, markdownSteps } from '@anabranch/transcripts'
import { serveJobs } from '@anabranch/workspace'

export const jobs = serveJobs({ html: htmlSteps, markdown: markdownSteps })

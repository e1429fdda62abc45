export { startBisect } from './bisect.ts'
export { checkJob, checkJobsOf, forgetCheckJob, stopCheckJob } from './jobs.ts'
export { askJudge } from './judge.ts'
export { startChecks } from './on-demand.ts'
